# Completes Magpie's commands and flags from their --help.
# shellcheck shell=bash

_magpie() {
  local program=$1 current=$2 words
  if [[ $current == -* ]]; then
    words="--help $("$program" --help | grep -oE -- '--[a-z-]+')"
  elif [[ $3 == admin ]]; then
    words=$(magpie-server --help | awk '/^  admin / { print $2 }')
  elif ((COMP_CWORD == 1)); then
    words=$("$program" --help | grep -E '^  [a-z]' | grep -oE '(^  |\| )[a-z-]+' | tr -d '| ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$current")
}
complete -o default -F _magpie magpie magpie-server magpie-gateway magpie-scraper
