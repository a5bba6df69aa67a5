"""What the pages may ask: each call takes the application and a question, and answers with data for JSON."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from msgspec import Meta, Struct

from poker_advisor.app import screenshot
from poker_advisor.app.address import open_practice
from poker_advisor.app.browser import (
    drills,
    filters,
    flop_report,
    hand_list,
    leaks,
    own_spots,
    players,
    ranges,
    results,
    spots,
    study,
)
from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.filters import Filter, Text
from poker_advisor.app.browser.hand_list import HandName, Listing, Note
from poker_advisor.app.browser.intake import folders_like
from poker_advisor.app.browser.library import Library
from poker_advisor.app.browser.tournament_list import tournament_list
from poker_advisor.app.browser.whole_hands import whole_hand
from poker_advisor.app.drill_text import DECK_NAMES
from poker_advisor.coach.drills.question import DEALT_DECKS
from poker_advisor.coach.review.replay import replay
from poker_advisor.coach.study.spot_text import first_spot
from poker_advisor.game.cards import COMBOS, cards_text
from poker_advisor.game.common_spots import TITLES, verbs
from poker_advisor.game.positions import MAX_PLAYERS, MIN_PLAYERS, positions
from poker_advisor.game.schema import convert
from poker_advisor.opponents.stats import STATISTICS
from poker_advisor.store.ledger_rows import POSITIONS, game_of
from poker_advisor.store.notes import HandNote, Shelf

_F = TypeVar("_F", bound=Callable[..., object])

CALLS: dict[str, Callable[[Application, object], object]] = {}


def call(function: _F) -> _F:
    """By its name. A function that takes the `Library` holds its lock. A second argument is the checked question."""
    first, *asked = [kind for name, kind in get_type_hints(function).items() if name != "return"][:2]

    def answer(application: Application, question: object) -> object:
        arguments = [convert(question, kind, lenient=True) for kind in asked]
        if first is not Library:
            return function(application, *arguments)
        with application.library.lock:
            return function(application.library, *arguments)

    CALLS[function.__name__] = answer
    return function


call(results.results)
call(hand_list.hand_list)
call(players.own_statistics)
call(players.roster)
call(players.opponent)
call(leaks.leaks)
call(leaks.focus)
call(tournament_list)
call(spots.compare)
call(spots.one_spot)
call(study.study)
call(own_spots.own_spot)
call(own_spots.solve)
call(flop_report.flops)
call(flop_report.on_flop)
call(ranges.paint)
call(ranges.equity)
call(drills.question)
call(drills.reply)
call(drills.drill_progress)
call(whole_hand)


class _Folder(Struct):
    path: Annotated[str, Meta(max_length=1000, pattern=r"^[^\0]*$", description="a folder's path")] = ""
    wanted: bool = True


class _Saved(Struct):
    shelf: Literal["filters", "ranges", "solves"]
    name: Text = ""
    value: Annotated[str, Meta(max_length=200_000, description="text of up to 200,000 characters")] | None = None


class _Pasted(Struct):
    text: str


class _HandNote(HandName, kw_only=True):
    note: Note = ""
    tags: Annotated[tuple[Text, ...], Meta(max_length=30, description="up to 30 tags")] = ()


class _PlayerNote(Struct):
    site: Text
    name: Text
    note: Note = ""


class _Neighbours(Listing, kw_only=True):
    number: int


@call
def status(application: Application) -> dict[str, Any]:
    busy = {"intake": application.intake.activity, "grading": application.grading.activity}
    return busy | {"revision": application.library.revision}


@call
def games(library: Library) -> dict[str, Any]:
    ledger = library.ledger
    sizes = zip(ledger.games, ledger.hands_by_game.tolist(), strict=True)
    rows = [game._asdict() | {"money": game.money, "hands": hands} for game, hands in sizes]
    return {"moneys": filters.moneys(ledger), "games": rows}


@call
def vocabulary(application: Application) -> dict[str, Any]:
    """The choices that filters offer, and the words for those that links bring."""
    return {
        "position": POSITIONS,
        "seats": {count: positions(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)},
        "combos": list(map(cards_text, COMBOS)),
        "decks": {deck: DECK_NAMES[deck] for deck in DEALT_DECKS},
        "pot": filters.POTS,
        "texture": list(filters.TEXTURES),
        "made": list(filters.MADE),
        "draw": list(filters.DRAWS),
        "spots": {key: [title, verbs(key)] for key, title in TITLES.items()},
        "statistics": {name: [each.label, each.heading, each.meaning] for name, each in STATISTICS.items()},
    }


@call
def sources(application: Application) -> object:
    return application.intake.sources()


@call
def follow(application: Application, folder: _Folder) -> None:
    application.intake.follow(folder.path, wanted=folder.wanted)


@call
def folders(application: Application, folder: _Folder) -> list[str]:
    return folders_like(folder.path)


@call
def practise(application: Application) -> None:
    open_practice()


@call
def saved(library: Library, item: _Saved) -> dict[str, str]:
    """With a name, it first saves that, or removes it if it has no value."""
    if name := item.name.strip():
        library.notes.save(Shelf(item.shelf), name, item.value)
    return library.notes.saved(Shelf(item.shelf))


@call
def hand(library: Library, name: HandName) -> dict[str, Any]:
    number, key, record = hand_list.find_hand(library, name)
    viewer = hand_list.viewer(record, name.player)
    about = {"number": number, "anonymous": record.start.anonymous, "game": game_of(record, viewer).money}
    about |= {"observed": viewer != record.hero}
    about |= library.notes.hands().get(key, HandNote())._asdict()
    notes = library.notes.players(record.site, record.names.values())
    return replay(hand_list.with_stored_grades(library, record, name.player)) | about | {"player_notes": notes}


@call
def neighbours(library: Library, listing: _Neighbours) -> object:
    return hand_list.neighbours(library, listing, listing.number)


@call
def note_hand(library: Library, note: _HandNote) -> None:
    tags = list(dict.fromkeys(filter(None, map(str.strip, note.tags))))
    library.notes.note_hand(hand_list.find_hand(library, note)[1], HandNote(note.note.strip(), tags))


@call
def note_player(library: Library, note: _PlayerNote) -> None:
    library.notes.note_player(note.site, note.name, note.note.strip())


@call
def pasted_spot(application: Application, pasted: _Pasted) -> object:
    return study.spot_choices(first_spot(pasted.text))


@call
def pictured_spot(application: Application, figures: screenshot.Figures) -> object:
    return study.spot_choices(screenshot.pictured_spot(figures))


@call
def grade(application: Application, chosen: Filter) -> None:
    application.grading.begin(chosen)


@call
def grade_examples(application: Application, wanted: spots.Spots) -> None:
    application.grading.begin_with(lambda library: spots.examples(library, wanted))


@call
def stop_grading(application: Application) -> None:
    application.grading.stop()


@call
def grade_hand(application: Application, name: HandName) -> None:
    application.grading.one_hand(application.engine, name)
