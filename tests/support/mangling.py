"""Seeded damage, for property tests."""

ODDITIES = (
    *("", " ", "\t", "-", ";", '"', "#", "?", "/", ".", "0", "9", "-1", "9" * 5000, "1e9"),
    *("\0", "\x1b[2J", "\x85", "\u2028", "\ufeff", "é", "²", "٣", "İ", "K", "k", "p", "moves"),
)


def mangle_text(text, random):
    """One to three slips: a letter or word lost, doubled, swapped or replaced, or the end lost."""
    for _ in range(random.randint(1, 3)):
        separator = random.choice(("", " "))
        parts = (text.split(" ") if separator else list(text)) or [""]
        here, there = random.randrange(len(parts)), random.randrange(len(parts))
        slip = random.randrange(9)
        if slip < 2:
            del parts[here]
        elif slip < 4:
            parts.insert(here, parts[there])
        elif slip < 6:
            parts[here], parts[there] = parts[there], parts[here]
        elif slip < 8:
            parts[here] = random.choice(ODDITIES)
        else:
            del parts[here:]
        text = separator.join(parts)
    return text


def mangle_bytes(data, random, within=None):
    """Change, add or drop a few of the first `within` bytes, or cut the end off."""
    place = random.randrange(within or len(data))
    noise = random.randbytes(random.randint(1, 3))
    before, after = data[:place], data[place + len(noise) :]
    slip = random.randrange(6)
    if slip < 3:
        return before + noise + after
    if slip < 5:
        return before + (noise * 2 if slip == 3 else b"") + after
    return data[: random.choice((place, random.randrange(len(data))))]
