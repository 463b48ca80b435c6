# The part of ./dev that tries each way of installing floorproof, outside the checkout.

# Leaves the shell in a new folder, which is removed when the shell ends.
enter_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
}

# try_command PROGRAM: what a new user does first, and all that needs the built-in files.
try_command() {
  "$1" init first
  "$1" verify first/starter.floor.json --html first/replay.html | tail -n 1
  grep -q '<canvas' first/replay.html
  "$1" rules belt/merge --save first/merge.floor.json >/dev/null
  "$1" conform --engine fast --cases 5 | tail -n 1
}

# try_project CMAKE_OPTION...: builds the example project, whose tests include a verify.
try_project() {
  cp -r "$root/examples/clients" .
  cmake -S clients/cpp -B build -G Ninja --log-level=WARNING "$@" >/dev/null
  cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" | tail -n 20
  ctest --test-dir build --output-on-failure --no-tests=error | grep -v '^ *Start'
}

# check_links FOLDER: every file that a page there links to is there too.
check_links() {
  local page target
  grep -rHoE --include='*.md' '\]\([^)#: ]+[)#]' "$1" | sort -u | while IFS=: read -r page target; do
    [[ ! -e ${page%/*}/${target:2:-1} ]] || continue
    echo "dev: $page links to ${target:2:-1}, which is not installed" >&2
    exit 1
  done
}

build_to_install() {
  build
  compile build floorproof_c
}

clients() (
  install "${test_packages[@]}"
  build_to_install
  enter_scratch
  cmake --install "$root/build" --prefix prefix >/dev/null
  try_command prefix/bin/floorproof
  check_links prefix/share/doc/floorproof
  try_project -DCMAKE_PREFIX_PATH="$PWD/prefix"
  prefix/bin/floorproof conform --engine 'python3 clients/belts.py' --cases 30
  prefix/bin/floorproof conform --engine 'python3 clients/belts.py' --cases 30 --exact
)

deb() {
  install dpkg-dev file
  build_to_install
  rm -f "$root"/build/floorproof_*.deb
  (cd "$root/build" && cpack | tail -n 1)
}

# It is unpacked and not installed, so that the system stays as it is.
try_deb() (
  deb
  enter_scratch
  apt-get install --simulate "$root"/build/floorproof_*.deb | grep 'Inst floorproof'
  dpkg-deb --extract "$root"/build/floorproof_*.deb unpacked
  try_command unpacked/usr/bin/floorproof
  try_project -DCMAKE_PREFIX_PATH="$PWD/unpacked/usr"
)

# From a repository of the files as they are now. Every target must be found, but only the C client is
# built, since the whole program would take five minutes more.
try_fetch_content() (
  install git
  enter_scratch
  git init --quiet --initial-branch=main source
  tar -C "$root" --exclude='./build*' --exclude=.git --exclude=node_modules -c . | tar -C source -x
  git -C source add --all
  git -C source -c user.name=dev -c user.email=dev@example.invalid commit --quiet -m 'A copy'
  cmake -S source/examples/clients/cpp -B build -G Ninja --log-level=WARNING \
    -DFLOORPROOF_GIT="file://$PWD/source" -DFLOORPROOF_WHOLE_LAYERS=ON >/dev/null
  cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" --target c_client | tail -n 1
  build/c_client
)

packages() {
  clients
  try_deb
  try_fetch_content
  echo "dev: every package works"
}

# windows_libraries FOLDER: Debian has no Windows builds of most of the libraries. Four need only
# their headers, and the others come from Debian's source packages.
windows_libraries() (
  local -r prefix=$1 sources=$1/sources
  [[ ! -f $prefix/built ]] || return 0
  mkdir -p "$sources"
  ln -sfn /usr/include/{boost,fmt,nlohmann,CLI} "$sources"
  enter_scratch
  mkdir -p lists/partial parts
  cp -r /etc/apt/sources.list.d/debian.sources parts 2>/dev/null || cp /etc/apt/sources.list parts
  sed -i -E 's/^(Types: )?deb( |$)/\1deb-src\2/' parts/*
  # Not every mirror has Debian 12's source of RapidCheck, so that is Debian 13's.
  local part
  for part in parts/*; do sed 's/bookworm/trixie/g' "$part" >"parts/newer-${part#parts/}"; done
  local -ra apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$PWD/parts"
    -o Dir::State::lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" source {simdjson,benchmark,highway,onetbb}/bookworm rapidcheck/trixie >/dev/null
  cp simdjson-*/singleheader/simdjson.{h,cpp} "$sources"
  local library
  for library in {rapidcheck,benchmark,highway,onetbb}-*/; do
    cmake -S "$library" -B "$library/out" -G Ninja --log-level=ERROR --no-warn-unused-cli -Wno-dev \
      --toolchain "$root/packaging/mingw.cmake" --install-prefix "$prefix" -DCMAKE_BUILD_TYPE=Release \
      -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DRC_ENABLE_GTEST=OFF \
      -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF -DHAVE_STD_REGEX=ON -DGENERIC_LIB_VERSION=1 \
      -DGENERIC_LIB_SOVERSION=1 -DHWY_ENABLE_CONTRIB=OFF \
      -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF >/dev/null
    cmake --build "$library/out" --target install | { grep -v "^\[\|^-- " || true; }
  done
  touch "$prefix/built"
)

# The program, the DLL and the example engine for Windows, tried under Wine.
windows() (
  local -r folder="$root/build-windows"
  install g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64 dpkg-dev
  install_entt
  build_tests
  windows_libraries "$folder/libraries"
  cd "$root"
  cmake --preset mingw --log-level=WARNING >/dev/null
  compile build-windows floorproof floorproof_c
  cmake --install "$folder" --prefix "$folder/package" --strip >/dev/null

  export WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  FLOORPROOF_WINDOWS=$folder run_tests build --gtest_filter='windows.*'
  enter_scratch
  cp "$folder/package/bin/floorproof.dll" .
  local source
  for source in examples/clients/cpp/c_client.c packaging/replay.c; do
    x86_64-w64-mingw32-gcc-posix "$root/$source" -I "$folder/package/include" floorproof.dll \
      -o "$(basename "$source" .c).exe"
  done
  wine c_client.exe
  echo '{"kinds": {"ore": "solid"}}' >é.json
  echo '{"do": "reset", "catalogue": "é.json"}' | wine replay.exe | grep '"ok": true'
  "$root/build/floorproof" conform --exact --engine 'wine replay.exe' --seed 1 --cases 100
  wineserver --wait
  echo "dev: the program and the DLL are in $folder/package"
)
