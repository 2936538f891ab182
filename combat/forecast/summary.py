"""A forecast as the command line prints it."""

from rules.forecast.figures import Chance, Figures, HeroFigures
from rules.forecast.matchup import Matchup
from rules.forecast.runner import MAX_ROUNDS
from rules.system import Json
from rules.text.words import count

FORMAT = 1


def _heroes(matchup: Matchup, figures: Figures) -> list[HeroFigures]:
    return figures.heroes(matchup.scene(), matchup.state.system.tactician)


def as_json(matchup: Matchup, figures: Figures) -> Json:
    chances = {
        "win": figures.win,
        "lose": figures.lose,
        "someone_drops": figures.drops,
        "someone_dies": figures.dies,
    }
    return {
        "format": FORMAT,
        "fights": figures.fights,
        **{name: chance.value for name, chance in chances.items()},
        "heroes_dropped": sum(own.dropped for own in figures.tally.heroes.values()) / figures.fights,
        "rounds": figures.rounds,
        "unfinished": figures.unfinished.times,
        "verdict": figures.word,
        "margin": {name: each.margin for name, each in chances.items()} | {"rounds": figures.rounds_margin},
        "by_rounds": dict(sorted(figures.tally.rounds.items())),
        "heroes": {
            hero.id: {
                "drops": hero.drops.value,
                "dies": hero.dies.value,
                "left": {gauge.name: gauge.left for gauge in hero.gauges},
                "used": dict(hero.used),
                "passed_over": hero.passed_over,
                "unused": hero.unused,
            }
            for hero in _heroes(matchup, figures)
        },
    }


def _line(name: str, chance: Chance) -> str:
    return f"{name:<14}{100 * chance.value:6.1f}%  {chance.margin_text}"


def as_text(matchup: Matchup, figures: Figures) -> str:
    lines = [
        f"{figures.word.title()}, over {count(figures.fights, 'fight')}. Margins are at 95% confidence.",
        "",
        _line("Victory", figures.win),
        _line("Heroes drop" if figures.crowd else "Someone drops", figures.dropping),
        _line("Heroes die" if figures.crowd else "Someone dies", figures.dying),
    ]
    if figures.rounds:
        margin = "" if figures.rounds_margin is None else f"   ±{figures.rounds_margin:.2f}"
        lines.append(f"{'Rounds':<14}{figures.rounds:6.1f}{margin}")
    if unfinished := figures.unfinished.times:
        lines.append(f"{count(unfinished, 'fight')} did not end within {MAX_ROUNDS} rounds.")
    for hero in _heroes(matchup, figures):
        left = ", ".join(f"{gauge.left:.1f} of {gauge.most} {gauge.name}" for gauge in hero.gauges)
        lines += ["", f"{hero.name}: drops {hero.drops.text}, dies {hero.dies.text}", f"  Left: {left}"]
        lists = {
            "Uses in a fight": [f"{name} {times:.2f}" for name, times in hero.used],
            "Weighed, but never the best choice": hero.passed_over,
            "Left unused": hero.unused,
        }
        lines += [f"  {title}: {', '.join(names)}" for title, names in lists.items() if names]
    return "\n".join(lines)
