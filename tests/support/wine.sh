# For the tests that run Windows programs. Sourced after lib.sh and platforms.sh.
# shellcheck shell=sh disable=SC2154

WINDOWS=$BUILD/windows
MINGW=x86_64-w64-mingw32-gcc
have $MINGW wine wineserver || exit 0

# make_for_windows TARGET...: mingw-w64's own isfinite has the conversion that is let pass.
make_for_windows() {
    run 0 make -s -j2 CC=$MINGW BUILD="$WINDOWS" \
        CFLAGS="-O1 -Wconversion -Wno-float-conversion -Wshadow -pedantic -Werror" "$@"
    [ "$failed" = 0 ] || exit 1
}

# The server belongs to this folder alone, and stays up so that programs start quickly.
WINEPREFIX=$(cd "$BUILD" && pwd)/wine
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
stop_wine() {
    wine_status=$?
    wineserver -k && wineserver -w
    return $wine_status
}
trap 'stop_wine; finish' EXIT
mkdir -p "$WINEPREFIX"
wineserver -p60
run 0 wine cmd /c exit
