#!/bin/sh
# install.sh install|uninstall DESTDIR PREFIX VERSION: does the work of those two make targets.
set -eu
action=$1 root=$2$3 prefix=$3 version=$4
here=$(dirname "$0")

fill_in() {
    escaped_prefix=$(printf '%s\n' "$prefix" | sed 's/ /\\ /g; s/[\\&|]/\\&/g')
    sed "s|@PREFIX@|$escaped_prefix|; s|@VERSION@|$version|" "$here/$1.in"
}

# place PATH MODE COMMAND...: the command's output becomes that file, all at once.
place() {
    target=$root/$1 mode=$2
    shift 2
    if [ "$action" = uninstall ]; then
        rm -f "$target"
        return
    fi
    mkdir -p "$(dirname "$target")"
    "$@" >"$target.new" || { rm -f "$target.new"; exit 1; }
    chmod "$mode" "$target.new"
    mv -f "$target.new" "$target"
    echo "$target"
}

umask 022
place bin/mlpd 755 cat "${BUILD:-build}/mlpd"
place include/mlpd.h 644 cat mlpd.h
place share/man/man1/mlpd.1 644 awk -v version="$version" -f "$here/man.awk" tools/README.md tools/manual/*.md
place lib/pkgconfig/mlpd.pc 644 fill_in mlpd.pc
place lib/cmake/mlpd/mlpdConfig.cmake 644 cat "$here/mlpdConfig.cmake"
place lib/cmake/mlpd/mlpdConfigVersion.cmake 644 fill_in mlpdConfigVersion.cmake
if [ "$action" = uninstall ] && [ -d "$root/lib/cmake/mlpd" ]; then rmdir "$root/lib/cmake/mlpd"; fi
