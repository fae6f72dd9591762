"""Reads what a visitor, a colleague or a host says about a tour. It acts only on what is plain."""

from collections.abc import Sequence
from dataclasses import replace

from clara.judges import commands
from clara.judges.builtin import sorting
from clara.judges.builtin.message import HARMLESS, MOST_PARTS
from clara.judges.builtin.sorting import LIKELY, SURE
from clara.judges.builtin.tour_remarks import WILLING, Remark, remarks_in
from clara.judges.commands.tours import BOOK, LONGEST, names_a_tour
from clara.judges.tours import TourPicture, TourReading, When, Wish, at_exactly
from clara.text.embedding import Embedder

PLAIN = 0.65  # the least odds at which a time is taken as wanted
FEWEST_WORDS = 4  # of a clause that asks something by itself


def read(picture: TourPicture, text: str, embedder: Embedder | None) -> TourReading:
    if len(text) > LONGEST or len(sorting.pieces(text)) > MOST_PARTS:
        return TourReading(Wish.UNSURE)
    remarks = list(remarks_in(text, picture.written_at, picture.offered, embedder))
    if picture.writer == "colleague":
        return _to_a_visitor(picture, remarks, embedder)
    if picture.writer == "host" and picture.booked and picture.booked <= picture.written_at:
        return _afterwards(picture, text, remarks)
    reading = _arranging(picture, remarks)
    if reading.wish in (Wish.NONE, Wish.UNSURE):
        return reading
    # The sentence about the tour may ask one thing more: "Can I tour at 3, and is the pool heated?"
    others = dict.fromkeys(
        remark.sentence
        for remark in remarks
        if remark.sentence not in reading.words or _is_another_request(remark, embedder)
    )
    return replace(reading, rest=tuple(each for each in others if _wants_something(each, embedder)))


def _wants_something(sentence: str, embedder: Embedder | None) -> bool:
    return "?" in sentence or sorting.whole(sentence, embedder).idle < HARMLESS


def _is_another_request(remark: Remark, embedder: Embedder | None) -> bool:
    if remark.odds["other"] < SURE or len(remark.text.split()) < FEWEST_WORDS:
        return False
    return sorting.whole(remark.text, embedder).idle < 1 - SURE


def _arranging(picture: TourPicture, remarks: Sequence[Remark]) -> TourReading:
    errands = [remark for remark in remarks if BOOK.has("another_errand", remark.text)]
    about = [r for r in remarks if r.label not in ("other", "happened", "no_show") and r not in errands]
    named = any(names_a_tour(remark.sentence) for remark in about)
    if not about or not (named or picture.in_thread):
        return TourReading()
    if (errands and not named and not picture.offered) or any(r.label == "unsure" or r.hedged for r in about):
        return TourReading(Wish.UNSURE)

    def having(*labels: str, odds: float = LIKELY) -> list[Remark]:
        return [remark for remark in about if remark.label in labels and remark.chance(*labels) >= odds]

    willing, cancels = having(*WILLING, odds=PLAIN), having("cancels", odds=SURE)
    cannot, asking = [*having("cannot"), *cancels], having("asks_when")
    unread = (r for r in about if r not in (*willing, *cannot, *asking) and (r.free or r.label == "cancels"))
    by_another_time = any(BOOK.has("refers_back", r.text) and not any(w.at for w in r.free) for r in willing)
    if any(unread) or by_another_time or any(BOOK.has("keeps_it", remark.text) for remark in cannot):
        return TourReading(Wish.UNSURE)
    # "Actually, make that Friday" takes back what came before it.
    change = next((n for n, remark in enumerate(willing) if remark.label == "moves" and remark.free), 0)
    wanted = [_with_its_hour(when, remark, picture) for remark in willing[change:] for when in remark.free]
    if any(not when.days for remark in remarks for when in remark.free):  # "Friday, then, at ten" is not any Friday
        wanted = [replace(when, doubtful=True) if when.days and not when.at else when for when in wanted]
    unwanted = [when for r in about for when in (*r.ruled_out, *(r.free if r in cannot else ()))]
    words = tuple(dict.fromkeys(remark.sentence for remark in (*willing, *cannot, *asking)))
    moving, booked = any(remark.label == "moves" for remark in willing), picture.booked
    if booked and (moving or len(wanted) > 1):  # "Move my Thursday tour to Friday" names the old time too
        old = [when for when in wanted[:1] if when.covers(booked) and (len(wanted) > 1 or when.at)]
        wanted, unwanted = wanted[len(old) :], unwanted + old
    reading = TourReading(Wish.BOOK, tuple(wanted), tuple(unwanted), words)

    asks = moving or any(remark.label in ("wants", "proposes") and not remark.negated for remark in willing)
    if booked and not moving and wanted and all(when.covers(booked) for when in wanted) and not cannot:
        return replace(reading, wish=Wish.ASK_WHEN if asks else Wish.KEEP)
    if not (asks or picture.in_thread or booked):  # they speak of a tour that Clara knows nothing of
        return TourReading(Wish.UNSURE)
    if wanted or (asks and not cancels) or moving:
        return reading
    if cancels:
        which = tuple(when for remark in cancels for when in (*remark.free, *remark.ruled_out))
        return TourReading(Wish.UNSURE) if asks else replace(reading, wish=Wish.CANCEL, unwanted=which)
    if cannot or unwanted:
        return replace(reading, wish=Wish.DECLINE)
    if asking:
        return replace(reading, wish=Wish.ASK_WHEN)
    if picture.offered and having("agrees", odds=SURE):  # to which, unless there was only one?
        return replace(reading, wanted=(at_exactly(picture.offered[0]),) * (len(picture.offered) == 1))
    return replace(reading, wish=Wish.KEEP) if booked and willing else TourReading()


def _with_its_hour(when: When, remark: Remark, picture: TourPicture) -> When:
    """ "Friday, same time" keeps the hour of the tour that is booked."""
    has_no_hour = not (when.at or when.earliest or when.latest)
    if picture.booked and has_no_hour and BOOK.has("same_hour", remark.sentence):
        return replace(when, at=picture.booked.time())
    return when


def _to_a_visitor(picture: TourPicture, remarks: Sequence[Remark], embedder: Embedder | None) -> TourReading:
    """A time is settled when a colleague agrees to one that was asked for, or says that they will see them then."""
    theirs = replace(picture, writer="visitor", in_thread=True, written_at=picture.asked_at or picture.written_at)
    their_remarks = list(remarks_in(picture.asked[:LONGEST], theirs.written_at, (), embedder))
    asked = _arranging(theirs, their_remarks)
    about = [remark for remark in remarks if remark.label not in ("other", "happened", "no_show")]
    if any(remark.hedged or remark.label == "unsure" for remark in about):
        return TourReading()
    if any(BOOK.has("another_errand", remark.text) for remark in about):
        return TourReading()
    named_a_time = any(remark.free for remark in their_remarks)
    if asked.wish is Wish.NONE and not any(names_a_tour(remark.sentence) for remark in about):
        on_an_errand = any(BOOK.has("another_errand", remark.text) for remark in their_remarks)
        if on_an_errand or not (named_a_time or picture.booked):
            return TourReading()

    def is_announced(remark: Remark) -> bool:
        """ "Yes, Friday at 2 works" settles whatever time was asked for. Without the yes, it may be a suggestion."""
        says_yes = BOOK.opens("yes", remark.sentence) and not BOOK.has("but", remark.sentence)
        return remark.label == "confirms" or (named_a_time and says_yes)

    agreeing = [r for r in about if r.chance(*WILLING) >= PLAIN and "?" not in r.sentence]
    refused = [when for r in about for when in (*r.ruled_out, *(() if r in agreeing else r.free))]
    settled = {
        when.exact: when
        for remark in agreeing
        for named in remark.free
        if (when := _settled(named, asked.wanted, announced=is_announced(remark)))
    }
    if not any(remark.free or remark.ruled_out for remark in remarks) and len(agreeing) == len(about):
        plain_yes = any(remark.chance("agrees", "confirms") >= PLAIN and not remark.negated for remark in agreeing)
        plain_yes &= not any(r.label in ("moves", "proposes") or BOOK.opens("but", r.text) for r in remarks)
        settled = {when.exact: when for when in asked.wanted if plain_yes and len(asked.wanted) == 1}
    if len(settled) == 1 and (moment := next(iter(settled))) and not any(when.covers(moment) for when in refused):
        return TourReading(Wish.BOOK, (settled[moment],))
    cancels = any(r.odds["cancels"] >= SURE and not BOOK.has("keeps_it", r.text) for r in about)
    return TourReading(Wish.CANCEL, unwanted=tuple(refused)) if cancels and not settled else TourReading()


def _settled(named: When, asked: Sequence[When], *, announced: bool) -> When | None:
    """ "See you at 3" takes its day from what was asked."""
    for when in asked:
        days = tuple(day for day in named.days if day in when.days) if named.days else when.days
        whole = replace(named, days=days, at=named.at or when.at)
        fits = whole.exact and named.covers(whole.exact) and (announced or when.covers(whole.exact))
        if fits and (named.days or when.at == named.at or len(asked) == 1) and (named.exact or not when.doubtful):
            return whole
    return named if announced and named.exact else None


def _afterwards(picture: TourPicture, text: str, remarks: Sequence[Remark]) -> TourReading:
    if (verdict := commands.verdict(text)) is not None:
        return TourReading(Wish.HAPPENED if verdict else Wish.NO_SHOW)
    said = {label for r in remarks for label in ("happened", "no_show") if r.odds[label] >= PLAIN and not r.hedged}
    if len(said) == 1:
        return TourReading(Wish(said.pop()))
    reading = _arranging(picture, remarks)
    return reading if reading.wish in (Wish.BOOK, Wish.CANCEL, Wish.NONE) else TourReading(Wish.UNSURE)
