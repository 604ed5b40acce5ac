// RUN: %check-rule cuda-comma-in-dim3 %s

__global__ void work() {}
#define SQUARE(Side) (Side, Side)

void faults(int Rows) {
  dim3 Block = (16, 16);      // finds // fixed: Block = dim3(16, 16)
  // says: this is a comma expression, so the dim3 gets only its last value, as x
  // remedy: write 'dim3' before the opening bracket
  Block = (Rows, 4, 2);       // finds // fixed: Block = dim3(Rows, 4, 2)
  work<<<(Rows, 2), Block>>>(); // finds // fixed: <<<dim3(Rows, 2), Block
  Block = SQUARE(8);          // finds // fixed: Block = SQUARE(8)
}

void correct(int Rows) {
  const dim3 Listed(16, 16), Braced = {16, 16}, Single = (Rows + 1);
  const dim3 Counted = (++Rows, Rows);
}

struct Shape {
  dim3 Block = (16, 16); // finds
  dim3 Grid;
  Shape() : Grid((8, 8)) {} // finds
};
