"""The built-in judge, as the loop sees it."""

from collections.abc import Callable, Sequence
from datetime import date

from clara.documents import Passage
from clara.guards import fair_housing
from clara.guards.screening import Screening
from clara.judges import commands
from clara.judges.builtin import matching, message, outages, proposing, reply, shopping, tours
from clara.judges.builtin import repairs as on_repairs
from clara.judges.outages import OutageNews, OutageReport
from clara.judges.picture import KnownPolicy, Mail, Picture, ReplyPicture, StaffPicture
from clara.judges.proposed import Progress, Proposals
from clara.judges.readings import Comparison, Instruction, Lesson, MessageReading, ReplyReading, SecondLook
from clara.judges.repairs import KnownRepair, NewsReading, ProgressReading
from clara.judges.shopping import HomesReading, InterestReading
from clara.judges.tours import TourPicture, TourReading
from clara.records.vocabulary import Service
from clara.text import embedding
from clara.text.embedding import Embedder
from clara.text.vectors import Vectors


class BuiltinJudge:
    name = "built-in"

    def __init__(
        self, embedder: Callable[[], Embedder | None] = embedding.shared, vectors: Vectors | None = None
    ) -> None:
        self._embedder, self._vectors = embedder, vectors

    def read_message(self, picture: Picture, mail: Mail) -> MessageReading:
        return message.read(picture, mail, self._index(picture.policies))

    def read_homes(self, picture: Picture, mail: Mail, asks: Sequence[str]) -> HomesReading:
        return shopping.read_homes(picture, mail, asks, self._embedder())

    def read_interest(self, text: str) -> InterestReading:
        return shopping.read_interest(text, self._embedder())

    def look_again(self, text: str, seconds: float) -> SecondLook:
        return SecondLook()  # it has no better eyes than the guard that raised the alarm

    def read_reply(self, picture: ReplyPicture, text: str) -> ReplyReading:
        return reply.read(picture, text, self._embedder())

    def read_progress(self, repair: str, text: str, today: date) -> ProgressReading:
        return ProgressReading(on_repairs.read_progress(text, today, self._embedder()))

    def read_repair_news(self, repairs: Sequence[KnownRepair], parts: Sequence[str]) -> NewsReading:
        return on_repairs.read_news(repairs, parts, self._embedder())

    def read_instruction(self, picture: StaffPicture, text: str) -> Instruction:
        return commands.read_instruction(picture, text)

    def read_tour(self, picture: TourPicture, text: str) -> TourReading:
        return tours.read(picture, text, self._embedder())

    def read_outage_report(self, text: str, in_hand: Service | None) -> OutageReport:
        return outages.read_report(text, in_hand, self._embedder())

    def read_outage_news(self, text: str) -> OutageNews:
        return outages.read_news(text, self._embedder())

    def screen(self, question: str, answer: str, state: str) -> Screening:
        return fair_housing.screen(question, answer, state)

    def closest(self, text: str, policies: tuple[KnownPolicy, ...]) -> tuple[int, ...]:
        return tuple(policy.id for policy in self._index(policies).closest(text))

    def compare(self, lesson: Lesson, policies: tuple[KnownPolicy, ...]) -> Comparison:
        replaces, rivals = [], []
        for property_id in dict.fromkeys(policy.property_id for policy in policies):
            index = self._index(tuple(policy for policy in policies if policy.property_id == property_id))
            if same := index.asking_the_same(lesson):
                replaces.append(same.id)
            elif rival := index.rival_of(lesson):
                rivals.append(rival.id)
        return Comparison(tuple(replaces), tuple(rivals))

    def propose(self, passages: Sequence[Passage], progress: Progress | None = None) -> Proposals:
        return proposing.propose(passages, self._embedder(), progress)

    def compare_all(self, lessons: Sequence[Lesson], policies: tuple[KnownPolicy, ...]) -> tuple[Comparison, ...]:
        index = self._index(policies)
        return tuple(proposing.at_odds(lesson, index) for lesson in lessons)

    def trouble(self) -> str | None:
        return embedding.trouble()

    def _index(self, policies: tuple[KnownPolicy, ...]) -> matching.Index:
        return matching.index_of(policies, self._embedder(), self._vectors)
