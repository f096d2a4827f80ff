#!/usr/bin/env bash
# Two installs that take each choice both ways: tarball or git URL, with or without install scripts, Node 24 or 20.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$(mktemp -d)
trap 'wait; rm -rf "$folder"' EXIT

# Runs a command on a major version of Node, which is first installed if it is not this machine's.
on_node() {
  local major=$1 tools="${XDG_CACHE_HOME:-$HOME/.cache}/doctune-ci-node-$1"
  shift
  if [[ $(node --version) == "v$major."* ]]; then
    "$@"
    return
  fi
  if [ ! -x "$tools/only/node" ]; then
    if command -v micromamba >/dev/null; then
      micromamba create -y -q -p "$tools" -c conda-forge "nodejs=$major"
    else
      npm install --global --prefix "$tools" --allow-scripts=node --loglevel=error "node@$major"
    fi
    mkdir -p "$tools/only"
    ln -sf ../bin/node "$tools/only/node"
  fi
  # Node alone goes on the PATH, so that npm stays this machine's, with its settings.
  PATH="$tools/only:$PATH" "$@"
}

# A repository of the files as they stand, committed or not.
git init -q "$folder/repository"
in_repository=(git --git-dir="$folder/repository/.git" --work-tree=. -c user.name=DocTune -c user.email=ci@example.com)
"${in_repository[@]}" add --all
"${in_repository[@]}" commit -q -m "The working tree"

# Side by side, since each uses one core for most of its time.
on_node 20 scripts/check-install.sh "git+file://$folder/repository" --ignore-scripts &
from_git=$!
npm pack --silent --pack-destination "$folder"
on_node 24 scripts/check-install.sh "$folder"/doctune-*.tgz
wait $from_git
