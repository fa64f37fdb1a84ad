# CMake: the source as a subdirectory and through FetchContent, and ranges of versions.
. tests/support/lib.sh

command -v cmake >/dev/null || { skip "cmake is not installed"; exit; }
version=$("$MLPD" --version | cut -d ' ' -f 2)

# configure STATUS LANGUAGE LINE...
configure() {
    wanted=$1 language=$2
    shift 2
    rm -rf "$TMP/project"
    mkdir "$TMP/project"
    printf '%s\n' "cmake_minimum_required(VERSION 3.19)" "project(user $language)" "$@" >"$TMP/project/CMakeLists.txt"
    run "$wanted" cmake -S "$TMP/project" -B "$TMP/project/build" -DCMAKE_PREFIX_PATH="$TMP/prefix"
}

builds_with() {
    configure 0 C "$@" "add_executable(stats \"$PWD/examples/gc_stats.c\")" "target_link_libraries(stats mlpd::mlpd)"
    run 0 cmake --build "$TMP/project/build"
    run 0 "$TMP/project/build/stats" "$LOGS/churn-v17.mlpd"
    out_has "118 GC pauses"
}

builds_with "add_subdirectory(\"$PWD/tools/packaging\" mlpd)"
tar -cf "$TMP/mlpd.tar" mlpd.h tools/packaging
builds_with "include(FetchContent)" "FetchContent_Declare(mlpd URL \"$TMP/mlpd.tar\" SOURCE_SUBDIR tools/packaging)" \
    "FetchContent_MakeAvailable(mlpd)"

run 0 tools/packaging/install.sh install "" "$TMP/prefix" "$version"
for range in 0.1 "0.1...$version" "0.1...<99"; do
    configure 0 NONE "find_package(mlpd $range REQUIRED)"
done
for range in 99 0.0.1...0.1 "0.1...<$version"; do
    configure 1 NONE "find_package(mlpd $range REQUIRED)"
done
