"""Put a match into words: a line for each game, and the final report."""

from collections import Counter
from collections.abc import Sequence

from pawnstar.lab.match.rating import SPRT_BOUND, elo_interval, log_likelihood_ratio
from pawnstar.lab.match.records import Conduct, Fault, GameRecord
from pawnstar.lab.match.settings import Settings, Sprt
from pawnstar.lab.match.standings import Standings
from pawnstar.system.text import counted

MOST_EXAMPLES = 10
FAULT_HEADINGS = {
    Fault.CRASH: "crashes",
    Fault.HANG: "hangs",
    Fault.ILLEGAL_MOVE: "illegal moves",
    Fault.TIME_LOSS: "time losses",
}


def elo_text(pairs: Sequence[int]) -> str:
    low, elo, high = elo_interval(pairs)
    return f"{elo:+z.0f} ({low:+z.0f} to {high:+z.0f})"


def progress_line(
    record: GameRecord, standings: Standings, names: Sequence[str], settings: Settings, games: int
) -> str:
    line = f"{len(standings.games):>{len(str(games))}}/{games}  "
    line += f"{names[record.white]} - {names[1 - record.white]}  {record.result:<7} "
    if record.replayed:
        return f"{line}{record.ending}: game {record.number} will be replayed"
    line += f"{record.ending:<22}"
    if settings.endings:
        return line + counted(len(standings.mates()), "mate")
    losses, draws, wins = standings.results
    line += f"+{wins} ={draws} -{losses}"
    if any(standings.pairs):
        line += f"  Elo {elo_text(standings.pairs)}"
        if settings.sprt:
            line += f"  LLR {log_likelihood_ratio(standings.pairs, settings.sprt):+.2f}"
    return line


def sprt_text(pairs: Sequence[int], sprt: Sprt) -> str:
    ratio = log_likelihood_ratio(pairs, sprt)
    if ratio >= SPRT_BOUND:
        verdict = f"passed: {sprt.upper:+g} Elo fits better than {sprt.lower:+g}"
    elif ratio <= -SPRT_BOUND:
        verdict = f"failed: {sprt.lower:+g} Elo fits better than {sprt.upper:+g}"
    else:
        verdict = f"undecided between {sprt.lower:+g} and {sprt.upper:+g} Elo: play more games"
    return f"{verdict} (logistic Elo; LLR {ratio:+.2f}, bounds +/-{SPRT_BOUND:.2f})"


def strength_rows(standings: Standings, settings: Settings) -> dict[str, str]:
    losses, draws, wins = standings.results
    points = wins + draws / 2
    games = len(standings.games)
    rows = {"Score": f"{points:.1f} of {games} ({points / games:.1%}): +{wins} ={draws} -{losses}"}
    if any(standings.pairs):
        rows["Pairs"] = f"{standings.pairs} scored 0, 0.5, 1, 1.5 and 2 points"
        rows["Elo"] = f"{elo_text(standings.pairs)}, with 95% confidence"
    if settings.sprt:
        rows["SPRT"] = sprt_text(standings.pairs, settings.sprt)
    return rows


def mating_rows(standings: Standings) -> dict[str, str]:
    lengths = {game.number: game.conduct[0].moves for game in standings.mates()}
    rows = {"Mates": f"{len(lengths)} of {len(standings.games)}"}
    if moves := lengths.values():
        rows["Mates"] += (
            f", in {sum(moves) / len(moves):.1f} moves on average, {max(moves)} at most"
        )
    if missed := sorted(standings.games.keys() - lengths.keys()):
        rows["No mate"] = "game " + ", ".join(map(str, missed[:MOST_EXAMPLES]))
        rows["No mate"] += ", ..." if len(missed) > MOST_EXAMPLES else ""
    return rows


def conduct_cells(games: Sequence[Conduct]) -> dict[str, str]:
    faults = Counter(game.fault for game in games)
    moves = max(1, sum(game.moves for game in games))
    clocks = [game.lowest_clock for game in games if game.lowest_clock is not None]
    return {heading: str(faults[fault]) for fault, heading in FAULT_HEADINGS.items()} | {
        "warnings": str(sum(game.warnings for game in games)),
        "mean depth": f"{sum(game.depths for game in games) / moves:.1f}",
        "mean time": f"{1000 * sum(game.seconds for game in games) / moves:.1f} ms",
        "lowest clock": f"{1000 * min(clocks):.0f} ms" if clocks else "-",
    }


def conduct_table(standings: Standings, names: Sequence[str]) -> list[str]:
    first, second = (
        conduct_cells([game.conduct[side] for game in standings.attempts]) for side in (0, 1)
    )
    rows = [("", names[0], names[1]), *((key, first[key], second[key]) for key in first)]
    width = max(len(cell) for row in rows for cell in row[1:])
    return [f"{heading:<14}{left:>{width}}  {right:>{width}}" for heading, left, right in rows]


def incidents(standings: Standings, names: Sequence[str]) -> list[str]:
    lines = []
    for side, name in enumerate(names):
        games = [(game.number, game.conduct[side]) for game in standings.attempts]
        faults = [
            f"Game {number}, {name}: {conduct.fault}: {conduct.fault_detail}"
            for number, conduct in games
            if conduct.fault
        ]
        warnings = [
            f"Game {number}, {name}: first warning: {conduct.first_warning}"
            for number, conduct in games
            if conduct.warnings
        ]
        lines += faults[:MOST_EXAMPLES] + warnings[:1]
    return lines


def final_report(standings: Standings, names: Sequence[str], settings: Settings) -> str:
    if not standings.games:
        return "No game was finished."
    rows = mating_rows(standings) if settings.endings else strength_rows(standings, settings)
    endings = Counter(game.ending for game in standings.games.values())
    rows["Ended by"] = ", ".join(f"{ending} {count}" for ending, count in endings.most_common())
    if standings.replays:
        replayed = counted(standings.replays.total(), "game")
        rows["Replayed"] = f"{replayed}, counted below but not above"
    lines = [f"{names[0]} against {names[1]}, {counted(len(standings.games), 'game')}"]
    lines += [f"{heading:<10}{text}" for heading, text in rows.items()]
    lines += ["", *conduct_table(standings, names), "", *incidents(standings, names)]
    return "\n".join(lines).rstrip()
