# A private PostgreSQL cluster in one folder, which holds its data, its log and its socket. It opens no TCP port.
# shellcheck shell=bash

# The newest PostgreSQL installed, or the one that made the cluster in $1.
cluster_programs() {
  local version programs
  version=$(cat "$1/data/PG_VERSION" 2>/dev/null) || version='*'
  programs=$(compgen -G "/usr/lib/postgresql/$version/bin/initdb" | sort -V | tail -n 1) || true
  if [[ -z $programs ]]; then
    echo "PostgreSQL is not installed. Install the package postgresql-$version." | sed 's/-\*//' >&2
    return 1
  fi
  dirname "$programs"
}

# Becomes a PostgreSQL program, which finds the folder $1 at /proc/self/fd/9. PostgreSQL refuses to run as root, and
# the postgres user cannot enter root's home; an open descriptor lets it in without opening up the folders above.
cluster_exec() {
  local folder=$1 program=$2 programs as_owner=()
  shift 2
  programs=$(cluster_programs "$folder") || return 1
  if ((EUID == 0)); then
    as_owner=(--reuid "$(stat -c %u "$folder")" --regid "$(stat -c %g "$folder")" --clear-groups)
  fi
  exec 9<"$folder"
  cd / || return 1
  # Its own session keeps Ctrl-C away until the services have stopped; the death signal stops it if we are killed.
  exec setsid setpriv "${as_owner[@]}" --pdeathsig INT "$programs/$program" "$@"
}

cluster_is_running() {
  "$(cluster_programs "$1")/pg_isready" --quiet --host "$1" --port 5432 --username magpie --dbname postgres
}

cluster_create() {
  local folder=$1
  [[ -f $folder/data/PG_VERSION ]] && return
  mkdir -p "$folder"
  chmod 700 "$folder"
  if ((EUID == 0)) && [[ $(stat -c %u "$folder") == 0 ]]; then
    # The folder above belongs to the service's user where there is one.
    if [[ $(stat -c %U "$folder/..") == magpie ]]; then chown magpie: "$folder"; else chown postgres: "$folder"; fi
  fi
  # Made under another name, so that an interrupted start leaves no half of a cluster.
  rm -rf "$folder/new"
  (cluster_exec "$folder" initdb --pgdata /proc/self/fd/9/new --username magpie --auth-local trust --auth-host reject \
    --encoding UTF8 --locale C.UTF-8 --data-checksums) >/dev/null || return 1
  mv "$folder/new" "$folder/data"
}

# Starts the cluster in $1, making it first if need be, and sets cluster_pid. Other arguments go to postgres.
cluster_start() {
  local folder=$1
  shift
  if ((${#folder} > 92)); then
    echo "The path $folder is too long to hold a socket. Set MAGPIE_DATA_DIR to a shorter one." >&2
    return 1
  fi
  cluster_create "$folder" || return 1
  touch "$folder/postgres.log"
  chown --reference "$folder" "$folder/postgres.log"
  (cluster_exec "$folder" postgres -D /proc/self/fd/9/data -k /proc/self/fd/9 -h '' -p 5432 "$@") \
    >>"$folder/postgres.log" 2>&1 &
  cluster_pid=$!
  until cluster_is_running "$folder"; do
    if ! kill -0 "$cluster_pid" 2>/dev/null; then
      echo "PostgreSQL did not start:" >&2
      tail -n 5 "$folder/postgres.log" >&2
      return 1
    fi
    sleep 0.1
  done
  [[ $(cluster_sql "$folder" postgres "SELECT count(*) FROM pg_database WHERE datname = 'magpie'") == 1 ]] ||
    cluster_sql "$folder" postgres "CREATE DATABASE magpie"
}

cluster_sql() {
  "$(cluster_programs "$1")/psql" -XAtq --host "$1" --port 5432 --username magpie --dbname "$2" --command "$3"
}

cluster_stop() {
  [[ -n ${cluster_pid:-} ]] || return 0
  kill -INT "$cluster_pid" 2>/dev/null || true
  wait "$cluster_pid" 2>/dev/null || true
  cluster_pid=
}
