# Installs from a tarball and from a clone, and uses each installed copy outside the checkout.
. tests/support/lib.sh

for tool in git cmake pkg-config man; do
    command -v $tool >/dev/null || { skip "$tool is not installed"; exit; }
done
cp "$LOGS/churn-v17.mlpd" "$TMP/churn.mlpd"
version=$("$MLPD" --version | cut -d ' ' -f 2)

use_installed_copy() {
    prefix=$1 project=$1-project
    mkdir "$project"
    cp examples/gc_stats.c "$project"
    cat >"$project/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.10)
project(user C)
find_package(mlpd $version REQUIRED)
add_executable(with_cmake gc_stats.c)
target_link_libraries(with_cmake mlpd::mlpd)
END
    run 0 env PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags "mlpd = $version"
    # shellcheck disable=SC2046
    run 0 cc $(cat "$TMP/out") "$project/gc_stats.c" -o "$project/with_pkg_config"
    run 0 cmake -S "$project" -B "$project" -DCMAKE_PREFIX_PATH="$prefix"
    run 0 cmake --build "$project"
    for program in with_pkg_config with_cmake; do
        run 0 "$project/$program" "$TMP/churn.mlpd"
        out_has "118 GC pauses"
    done
    run 0 "$prefix/bin/mlpd" gc "$TMP/churn.mlpd"
    out_has "110 nursery, 9 major"
    run 0 env MANPATH="$prefix/share/man" MANWIDTH=110 man --warnings mlpd
    out_has "--max-pause MS"
    err_is_empty
}

# Unoptimized, since only what gets built and installed matters here.
make_in() { env -u MAKEFLAGS -u BUILD CFLAGS=-O0 make -s -j2 -C "$@"; }

run 0 make -s dist BUILD="$TMP/dist"
run 0 tar -xzf "$TMP/dist/mlpd-$version.tar.gz" -C "$TMP"
run 0 make_in "$TMP/mlpd-$version" install PREFIX="$TMP/from-tarball"
rm -rf "$TMP/mlpd-$version"
use_installed_copy "$TMP/from-tarball"

run 0 git clone -q "file://$PWD" "$TMP/clone"
equal "$(cd "$TMP/clone" && LC_ALL=C && echo *)" "Makefile README.md bench examples fuzz mlpd.h tests tools"
run 0 make_in "$TMP/clone" install PREFIX="$TMP/from-clone"
run 0 make_in "$TMP/clone" demo
out_has "static Settings"
run 0 make_in "$TMP/clone" install DESTDIR="$TMP/staged here" PREFIX=/opt/mlpd
equal "$(find "$TMP/staged here/opt/mlpd" -type f | wc -l | tr -d ' ')" 6
check "the staged package names its prefix" grep -qx prefix=/opt/mlpd "$TMP/staged here/opt/mlpd/lib/pkgconfig/mlpd.pc"
run 0 make_in "$TMP/clone" uninstall DESTDIR="$TMP/staged here" PREFIX=/opt/mlpd
equal "$(find "$TMP/staged here" -type f)" ""
rm -rf "$TMP/clone"
use_installed_copy "$TMP/from-clone"
