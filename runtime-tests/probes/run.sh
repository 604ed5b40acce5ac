#!/bin/bash
# Throwaway: runs each probe in a process of its own.
mkdir -p /tmp/facts
nvcc -w -std=c++17 -arch=native -cudart shared runtime-tests/probes/facts.cu -lcublas -lcuda -o /tmp/probe || exit
{ printf '%s\n' "wait 0" "wait 1" "cap 0" "dir 0" "dir 1" "misc 0" "blas 0"; seq -f 'die %g' 0 17; } |
  xargs -P5 -L1 bash -c 'timeout 45 /tmp/probe $0 $1 >/tmp/facts/$0.$1 2>&1; echo " [exit $?]" >>/tmp/facts/$0.$1'
tail -n+1 /tmp/facts/* > "$OUT/facts.txt"
