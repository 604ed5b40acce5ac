#compdef cuda-lint

_gnu_generic "$@"
