# shellcheck shell=bash
# Installing packages, for scripts/set-up and .ci/run. Each function says what it installs, does
# nothing the second time, and returns 1 if this machine has no way to install.

fail() {
  echo "$0: $*" >&2
  exit 2
}

apt_install() {
  command -v apt-get >/dev/null || return 1
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Asking apt for: ${missing[*]}"
  # One unreachable source fails the update, though the others are read.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local folder=$1 client
  shift
  [[ -f $folder/.installed && $(<"$folder/.installed") == "$*" ]] && return
  client=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  echo "Installing from conda-forge into $folder: $*"
  rm -rf "$folder"
  "$client" create -q -y -p "$folder" --override-channels -c conda-forge "$@" ||
    fail "$client could not install them"
  echo "$*" >"$folder/.installed"
}
