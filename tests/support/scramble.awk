# Takes a script for make_log with an event on each line, and repeats, drops and moves lines and
# changes numbers, as -v seed=N decides. The log stays well formed, but makes no sense.
function draw(limit) {
    seed = seed * 16807 % 2147483647
    return int(seed / 7) % limit
}

function odd_number() { return draw(2) ? draw(12) : edges[1 + draw(edge_count)] }

function scrambled(text,    words, count, i, result) {
    count = split(text, words, " ")
    for (i = 1; i <= count; i++) {
        if (words[i] ~ /^buffer:/ && !draw(rarity)) sub(/:[^:]*:[^:]*/, ":" draw(3) ":" odd_number(), words[i])
        # The word after a tag is a time. Other unsigned numbers below 8 can be counts, and stay.
        if (words[i] ~ /^(s:|u:[0-9][0-9x])/ || (words[i] ~ /^u:/ && i == 2 + (text ~ /^buffer/)))
            if (!draw(rarity)) words[i] = substr(words[i], 1, 2) odd_number()
        if (words[i] ~ /^t:/ && !draw(rarity)) words[i] = "t:" texts[1 + draw(text_count)]
        result = result " " words[i]
    }
    return result
}

{ lines[NR] = $0 }

END {
    edge_count = split("0 32 64 96 256 0x900 0x7fffffff 0xffffffff 0x7fffffffffffffff " \
                       "0x8000000000000000 0xfffffffffffffff0 0xffffffffffffffff", edges, " ")
    text_count = split(",(,),[],%20,:,%22%5c%0a%1b<&;,%ff%c3,(wrapper%20,a`1<,Main", texts, ",")
    seed = seed * 7919 + 1
    rarity = 3 + draw(20)
    print lines[1]
    for (n = 2; n <= NR; n++) {
        if (draw(rarity)) print scrambled(lines[n])
        while (!draw(rarity)) print scrambled(lines[2 + draw(NR - 1)])
    }
}
