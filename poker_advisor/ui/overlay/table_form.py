"""The form that sets up a table for manual entry."""

from dataclasses import replace

from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.figures import money, number
from poker_advisor.session.requests import Type
from poker_advisor.session.typed.lines import with_line
from poker_advisor.session.typed.seating import HERO, SCALE, Seating
from poker_advisor.ui import theme
from poker_advisor.ui.canvas import Box, Canvas
from poker_advisor.ui.overlay.form import Form
from poker_advisor.ui.overlay.page import BODY, Host

# Row by row: each field's word in a typed line, its label and its explanation.
_ROWS = (
    {
        "blinds": ("Blinds", "As the table shows them, such as 50/100. Every other amount counts the same way."),
        "ante": ("Ante", "What each player pays"),
        "bb-ante": ("Big blind's ante", "What the big blind pays for the whole table"),
    },
    {
        "players": ("Seats", "From 2 to 10. You are seat 1, and the others follow clockwise."),
        "pos": ("Your position", "In this hand: UTG, HJ, CO, BTN, SB or BB"),
        "top-up": ("You top up to", "If the client refills your stack before each hand"),
    },
    {"stacks": ("Stacks: one for all, or yours and then clockwise", "Before the blinds; ? for an unknown one")},
    {"names": ("Opponents' names, clockwise, with commas", "Those with a name are remembered, and get a HUD.")},
    {
        "rake": ("Rake, cap", "Of a cash game: the percentage and the cap in big blinds, such as 5 3"),
        "payouts": ("Or prizes", "Of a tournament, first place first, such as 50, 30, 20; or a saved name"),
        "bounty": ("Bounty", "On each head, such as 5 or progressive 5"),
        "left": ("Players left", "In the whole tournament. Leave it empty if all sit at this table."),
    },
)
_NOTE = "Only the first two rows are needed."


class TableForm(Form):
    title = "Set up the table"
    lasts = True

    def __init__(self, host: Host) -> None:
        assert host.view.entry
        table = host.view.entry.typed.possible.table
        self._before = _texts(table) if table.counted else {}
        usual = _texts(table) | {"pos": "BTN"}
        last = {word: host.shared.preferences.table.get(word) or text for word, text in usual.items()}
        given = {word: usual[word] for word in _ROWS[-1] if usual[word]}  # By a flag or a setting.
        super().__init__(host, self._before or last | given)

    def opened(self) -> None:
        self.host.window.take_keyboard(self.entries["blinds"])

    def draw(self, canvas: Canvas) -> None:
        for place, row in enumerate(_ROWS):
            cells = BODY._replace(y=BODY.y - 3 + 42 * place).columns(len(row), 8)
            for (word, (label, tip)), cell in zip(row.items(), cells, strict=True):
                self.put_labelled(canvas, word, label, tip, cell)
        note = Box(BODY.x, BODY.bottom - 30, BODY.width - 108, 30)
        canvas.paragraph(note, self.problem or _NOTE, theme.SMALL, theme.WARNING if self.problem else theme.MUTED)
        canvas.button(Box(BODY.right - 100, note.y + 2, 100, 26), "Apply (Enter)", self.apply, chosen=True)

    def submit(self) -> None:
        assert self.host.view.entry
        typed, texts, shared = self.host.view.entry.typed, self.texts, self.host.shared
        lines = {word: f"{word} {text}" for word, text in texts.items() if text != self._before.get(word)}
        for word, line in lines.items():
            try:
                typed = with_line(typed, line, in_chips=True)
            except AdvisorError:
                self.entries[word].focus_set()
                raise
        self.host.send(Type(tuple(lines.values()), in_chips=True))
        kept = texts | {"left": ""} | ({"stacks": ""} if " " in texts["stacks"] else {})  # Soon out of date.
        shared.set_preferences(replace(shared.preferences, table=kept))


def _texts(table: Seating) -> dict[str, str]:
    def amount(chips: int | None) -> str:
        return money(chips, SCALE).replace(",", "") if chips else ""

    stacks = [amount(chair.stack) or "?" for chair in table.chairs]
    return {
        "blinds": f"{amount(table.small_blind)}/{amount(table.big_blind)}",
        "ante": amount(table.ante),
        "bb-ante": amount(table.bb_ante),
        "players": str(len(table.chairs)),
        "pos": table.positions.get(HERO, ""),
        "top-up": amount(table.top_up),
        "stacks": "" if set(stacks) == {"?"} else " ".join(stacks),
        "names": ", ".join(chair.name or "" for chair in table.chairs[1:]).rstrip(", "),
        "rake": " ".join(map(number, table.rake or ())),
        "payouts": "/".join(map(str, written)) if not isinstance(written := table.prizes.payouts, str) else written,
        "bounty": str(table.prizes.bounty),
        "left": str(table.left or ""),
    }
