// RUN: %check-rule cuda-device-memory-on-host %s
// A pointer that is lost from sight spoils the field that it points to, and
// leaves the rest of the object known.
#include "../rules/Inputs/Host.h"

struct Model {
  struct {
    float *weights, *biases;
  } parts;
  float *moments;
};

void throughTable(int which, float *other) {
  Model model;
  model.parts.weights = deviceArray<float>(64);
  float **table[] = {&model.parts.weights, &model.parts.biases};
  *table[which] = other;
  model.moments = deviceArray<float>(64);
  model.moments[0] = 0; // finds
  model.parts.weights[0] = 0;
}

void wholeObject(int which, float *other) {
  Model first, second;
  Model *table[] = {&first, &second};
  Model *chosen = table[which];
  first.moments = deviceArray<float>(64);
  chosen->moments = other;
  first.moments[0] = 0;
}
