# Turns the manual into a man page. It knows only the Markdown that the manual uses: headings,
# paragraphs, `code`, indented blocks, tables of two columns, and bullets that are
# "- term: meaning" or plain.

function escape(text,    parts, count, i) {
    count = split(text, parts, "\\")
    text = parts[1]
    for (i = 2; i <= count; i++) text = text "\\e" parts[i]
    gsub(/-/, "\\-", text)
    gsub(/…/, "...", text)
    return "\\&" text
}

# A code span can go on in the next line, so in_code lasts.
function styled(text) {
    text = escape(text)
    while (sub(/`/, in_code ? "\\fR" : "\\fB", text)) in_code = !in_code
    return text
}

BEGIN {
    print ".TH MLPD 1 \"\" \"mlpd " version "\"\n.nh\n.ad l"
    print ".SH NAME\nmlpd \\- read the logs of Mono's profiler\n.SH DESCRIPTION"
}
/^# / || /^\|/ && FILENAME ~ /README/ { next }
in_block && NF && !/^    / { print ".fi\n.RE"; in_block = 0 }
!NF { if (in_block) print ""; after_blank = 1; next }
/^## / { print ".SH " toupper(substr($0, 4)); after_blank = 0; next }
/^    / {
    if (!in_block) print ".PP\n.RS 2\n.nf"
    in_block = 1
    print escape(substr($0, 5))
    next
}
/^[|]-/ { next }
/^[|]/ {
    split($0, cells, / *[|] */)
    print ".TP\n" styled(cells[2]) "\n" styled(cells[3])
    after_blank = 0
    next
}
/^- `/ && (colon = index($0, "`: ")) {
    print ".TP\n" styled(substr($0, 3, colon - 2))
    print styled(substr($0, colon + 3))
    after_blank = 0
    next
}
/^- / { print ".IP \\(bu 2\n" styled(substr($0, 3)); after_blank = 0; next }
{
    if (after_blank) print ".PP"
    after_blank = 0
    sub(/^ +/, "")
    print styled($0)
}
