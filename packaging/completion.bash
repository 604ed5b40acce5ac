# shellcheck shell=bash
# Completion for cuda-lint. The options and rules come from the program itself.

_cuda_lint() {
  local word=$2 option=$3 words
  # Bash makes a word of the '=' in --option=value.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $option in
    --format) words="text json sarif github gitlab junit html" ;;
    --color) words="auto always never" ;;
    --fail-on) words="advice warning error never" ;;
    --explain | --checks) words=$("$1" --list-rules | cut -d' ' -f1) ;;
    *) [[ $word == -* ]] && words=$("$1" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u) ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _cuda_lint cuda-lint
