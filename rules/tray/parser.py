"""Reads a roll as people type it for Roll20, Foundry and Discord's bots. What is in doubt is refused."""

import re
from fractions import Fraction

from rules.core.refusal import Refusal, require
from rules.tray.formulas import Formula, Group, Operation, Term, value

MAX_DICE = 50
MAX_SIDES = 1000
MAX_TERMS = 10
MAX_PRODUCT = 10**9

# Not Unicode's compatibility forms, in which d6² is d62.
_PLAIN = str.maketrans("−–—‐‑‒×✕✖∗⋅·÷∕", "------******//") | {
    code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)
}
_COMMAND = re.compile(
    r"(?:[/!](?P<secret>(?:gm|blind|self|secret|private) ?r(?:oll)?|[gbs]r(?:oll)?|w(?:hisper)? gm)"
    r"|[/!.]?(?:roll|r)|/publicroll|/pr|dice:)(?=[^a-z]|d[0-9%f])(?: ?(?:dice)?:)? ?",
    re.IGNORECASE,
)
_DICE = r"([0-9]{1,6})? ?d ?([0-9]{1,6}|%|f(?![a-z]{3}))"
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,3})?(?![0-9])"
_FACES = r"(?:(<=|>=|[<>=])?([0-9]{1,4}))?"
_END = r"(?![^\W_]|['’-][^\W\d])"  # of a word
_EDGE = rf"(?:with |w/ ?|at )?(?:(adv(?:antage)?)|dis(?:adv(?:antage)?)?){_END}"
_BRACKETED = r" ?(?:\[[^\[\]]+\]|\{[^{}0-9]+\}|\([^()0-9]+\))"
_LETTER = r"[^\s0-9()\[\]{}#!+*/^<>=%@&|\\-]"
# A bare word has no number on its heels: the bots' t7 and e10 are instructions.
_BARE = rf"(?:^|,? )(?:(?:dc|ac|vs\.?|against) ?[0-9]+\b|{_LETTER}++(?:[-/]{_LETTER}{{2,}}+)*+(?!-?[0-9])!*)"
# Words that may be meant to change the roll, so that none is taken for its label.
_INSTRUCTION = re.compile(
    r"[dekrtx]|[kd][hl]|r[or]|keep(?:ing)?|drop(?:ping)?|highest|lowest|re-?roll\w*|explod\w+|plus|minus"
    r"|times|twice|doubled?|hal(?:f|ved)|divided|m(?:in|ax)|secret(?:ly)?|private(?:ly)?|gm|gmroll|whisper"
)
_AS_LABEL = "If it is a label, put # before it."


def _must(condition: object, reason: str) -> None:
    require(condition, reason, "dice")


def _must_be_idle(label: str) -> None:
    for word in re.findall(r"[^\s(){},.:;!?]+", label):
        number = any(each.isnumeric() and not (each.isascii() or each.isalpha()) for each in word)
        _must(
            not (number or _INSTRUCTION.fullmatch(word) or re.fullmatch(_EDGE, word)),
            f"“{word}” is not dice notation. Try 4d6kh3, 2d6r1 or 3d6*2. {_AS_LABEL}",
        )


def _faces(group: Group, sign: str | None, digits: str | None, default: int, *, reaching: bool) -> range:
    """With `reaching`, < and > take in the number itself, as on Roll20."""
    number = int(digits) if digits else default
    low, high = {
        "<": (1, number - (not reaching)),
        "<=": (1, number),
        ">": (number + (not reaching), group.sides),
        ">=": (number, group.sides),
    }.get(sign or "", (number, number))
    faces = range(max(low, 1), min(high, group.sides) + 1)
    _must(faces, f"A d{group.sides} never shows {sign or ''}{number}.")
    _must(len(faces) < group.sides, f"Every face of a d{group.sides} would be rolled again.")
    return faces


def _size(term: Term) -> Fraction:
    """Roughly the most that it can come to."""
    if not isinstance(term, Operation):
        return Fraction(term.count * term.sides) if isinstance(term, Group) else term
    if term.name == "/":
        return _size(term.operands[0]) / abs(value(term.operands[1], {}))
    sizes = [_size(each) for each in term.operands]
    return sizes[0] * sizes[1] if term.name == "*" else sum(sizes, Fraction(0))


class _Parser:
    def __init__(self, typed: str) -> None:
        typed = " ".join(typed.split()).strip("` ")
        command = _COMMAND.match(typed.translate(_PLAIN))
        self.formula = Formula(typed[command.end() :] if command else typed)
        self.formula.secret = bool(command and command["secret"])
        self.text, comment, _ = self.formula.text.translate(_PLAIN).lower().partition("#")
        self.formula.labelled = bool(comment)
        self.at = 0
        self.edges: set[int] = set()

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def stuck(self) -> Refusal:
        rest = self.text[self.at :].strip()
        if self.sees(rf" (?:{_DICE}|[0-9])") and re.search("[0-9]", self.text[: self.at]):
            return Refusal(f"Put + or − before “{rest[:20]}”. {_AS_LABEL}", "dice")
        if self.sees(r" ?(?:[<>=]|c[sf])"):
            return Refusal(f"The tray adds dice, and cannot compare them. Leave out “{rest[:20]}”.", "dice")
        shown = (rest or self.text.strip())[:20]
        advice = f" {_AS_LABEL}" if self.formula.groups and re.match(r"[^\W\d]{3}", rest) else ""
        return Refusal(f"“{shown}” is not dice notation. Try d20+3, 2d6 or 2d20kh1.{advice}", "dice")

    def words(self) -> bool:
        """Passes over labels, and notes any advantage among them."""
        start = self.at
        while not self.sees(rf" ?(?:{_DICE}|x ?[0-9(]|(?:floor|ceil|round) ?\()"):
            if edge := self.take(rf",? ?[(\[]?{_EDGE}[)\]]?"):
                self.edges.add(1 if edge[1] else -1)
                continue
            label = self.sees(_BRACKETED) or self.sees(_BARE)
            if not label or re.fullmatch(rf"(?:{_DICE}|[-0-9+*/(). \[\]{{}},])+", label[0]):
                break
            if not label[0].endswith("]"):
                _must_be_idle(label[0])
            self.at, self.formula.labelled = label.end(), True
        return self.at > start

    def sum(self) -> Term:
        terms = [self.product()]
        while self.sees(r" ?[+-]"):
            terms.append(self.product())
        return Operation("+", tuple(terms))

    def product(self) -> Term:
        start = len(self.formula.groups)
        term = self.signed()
        while sign := self.take(r" ?([*/]|x(?= ?[0-9(]))"):
            before = len(self.formula.groups)
            other = self.signed()
            dice = len(self.formula.groups) > before
            if sign[1] == "x":  # to a bot, 6x 4d6 is six rolls; and d20+5 x2 may be two
                _must(before > start and not dice, "Use * to multiply. To repeat a roll, roll it again.")
            _must(sign[1] != "/" or (not dice and value(other, {})), "Divide by a plain number other than 0.")
            term = Operation(sign[1].replace("x", "*"), (term, other))
        return term

    def signed(self) -> Term:
        signs = self.take(r"[ +-]*")
        term = self.atom()
        self.words()
        return Operation("-", (term,)) if signs and signs[0].count("-") % 2 else term

    def atom(self) -> Term:
        if opened := self.take(r"(floor|ceil|round)? ?\(|\[\["):
            if command := self.take(f"(?i:{_COMMAND.pattern})"):
                self.formula.secret |= bool(command["secret"])
            term = self.sum()
            if not self.take(r" ?\]\]" if opened[0] == "[[" else r" ?\)"):
                _must(self.text[self.at :].strip(), "Close the bracket that you opened.")
                raise self.stuck()
            return Operation(opened[1], (term,)) if opened[1] else term
        if dice := self.take(_DICE):
            if self.formula.groups and re.match("[0-9]+ d", dice[0]):  # d20+5 d6
                _must(re.match("[0-9]+ d", self.text), f"Put + or − inside “{dice[0]}”, or close the gap.")
            return self.group(dice)
        if number := self.take(_NUMBER):
            return Fraction(number[0])
        raise self.stuck()

    def group(self, dice: re.Match[str]) -> Group:
        count, sides = int(dice[1] or 1), {"%": 100, "f": 3}.get(dice[2]) or int(dice[2])
        _must(1 <= count <= MAX_DICE, f"Roll 1 to {MAX_DICE} dice at once, not {count}.")
        _must(2 <= sides <= MAX_SIDES, f"A die has 2 to {MAX_SIDES} sides, not {sides}.")
        group = Group("", count, sides, fate=dice[2] == "f")
        while not (group.fate or self.sees(f" ?{_EDGE}")) and self.modifier(group):
            pass
        group.label = self.text[dice.start() : self.at].replace(" ", "").replace("df", "dF")
        if "!!" in group.label:
            _must(not (group.keep or group.drop), "To keep or drop exploding dice, use a single !.")
        self.formula.groups.append(group)
        return group

    def modifier(self, group: Group) -> bool:
        """Some bots have a space before each, but “d20 kick” has a label and “4d6 d4” lacks a sign."""
        gap = r"(?: (?=(?:k[hl]?|d[hl]|r[or]?)(?:[0-9<>=]|$| [0-9])|d1\b))?"
        if not (group.keep or group.drop) and (
            match := self.take(rf"{gap}(k[hl]?|[dp][hl]|d(?=[0-9]))(?: ?([0-9]{{1,6}}))?")
        ):
            amount, keeps = int(match[2] or 1), match[1][0] == "k"
            kept = amount if keeps else group.count - amount
            named = f"{group.count}d{group.sides}{match[0].strip()}"
            _must(1 <= kept <= group.count, f"“{named}” must keep 1 to {group.count} of its dice.")
            if keeps:
                group.keep = -amount if match[1] == "kl" else amount
            else:
                group.drop = -amount if match[1][-1] == "h" else amount
        elif match := self.take(rf"{gap}(r[or]?){_FACES}"):
            # Roll20 means 1 and 2 by <2. Elsewhere that is written <3, and nobody writes <2 for 1.
            faces = _faces(group, match[2], match[3], 1, reaching=match[3] == "2")
            if group.rerolls:  # r1r2
                in_a_row = group.rerolls == range(1, faces.start)
                _must(in_a_row, "Name the faces to reroll together, as in 2d6r<3.")
                faces = _faces(group, "<=", str(faces[-1]), 1, reaching=True)
            group.rerolls, group.once = faces, match[1] == "ro"
        elif not group.explodes and (match := self.sees(rf"(!!?|x|e){_FACES}")):
            if match[1] == "x" and match[3] and not match[2] and not self.x_explodes(group, int(match[3])):
                return False
            self.at = match.end()
            group.explodes = _faces(group, match[2], match[3], group.sides, reaching=match[1][0] == "!")
            _must(not (match[0] == "x" and self.sees(" [0-9]")), "Use * to multiply, or ! to explode.")
        elif match := self.take(r"m(in?|ax?)([0-9]{1,4})"):
            bound = _faces(group, "=", match[2], 1, reaching=False).start
            group.least, group.most = (bound, group.most) if match[1][0] == "i" else (group.least, bound)
        else:
            return False
        return True

    def x_explodes(self, group: Group, number: int) -> bool:
        """Foundry's 3d6x6 explodes, and a treasure table's 3d6x10 multiplies."""
        dice = f"{group.count}d{group.sides}"
        _must(
            number > group.sides or (number == group.sides and number not in (10, 100)),
            f"Type {dice}*{number} to multiply, or {dice}!{number} to explode on {number}.",
        )
        return number == group.sides

    def give_edge(self) -> None:
        _must(len(self.edges) == 1, "Advantage and disadvantage cancel. Leave both out.")
        groups = self.formula.groups
        fitting = [each for each in groups if each.sides == 20] or groups
        group = fitting[0]
        single = group.count == 1 or (group.count, group.sides) == (2, 20)
        _must(
            len(fitting) == 1 and single and not (group.keep or group.drop or group.explodes or group.fate),
            "Advantage and disadvantage are for a single die, as in d20+5 adv.",
        )
        group.count, group.keep = 2, self.edges.pop()

    def read(self) -> Formula:
        formula = self.formula
        if self.words() and self.sees(r" ?(?:[+*/-]|$)"):  # str+d20 needs a number for str
            self.at = 0
            raise self.stuck()
        _must(self.text.strip(), "Name at least one die, such as d20.")
        formula.term = self.sum()
        if self.text[self.at :].strip():
            raise self.stuck()
        _must(formula.groups, "Name at least one die, such as d20.")
        _must(len(formula.groups) <= MAX_TERMS, f"Roll at most {MAX_TERMS} groups of dice at once.")
        _must(_size(formula.term) <= MAX_PRODUCT, "That could come to over a billion. Use smaller numbers.")
        if self.edges:
            self.give_edge()
        return formula


def parse(typed: str) -> Formula:
    return _Parser(typed).read()
