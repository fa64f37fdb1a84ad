#!/bin/sh
# Prints the page's style and script as C. Run it from the project's root.
#
# The scripts are modules, so that each says what it uses, but a page can hold only one. They are
# joined by dropping `import` lines and the word `export`: so keep each import on one line, and
# give no two things at the top level one name. Only main.js may use another module as it loads: it
# starts the work, and so comes last.
set -e

script() {
    for file in tools/page/*.js; do
        [ "$file" = tools/page/main.js ] || cat "$file"
    done
    cat tools/page/main.js
}

# as_array NAME: as numbers, since a compiler need not take a string this long.
as_array() {
    echo "const unsigned char $1[] = {"
    od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
    echo "0};"
}

as_array page_style <tools/page/style.css
script | sed -e '/^import /d' -e 's/^export //' | as_array page_script
