"""Links that keep the reader in their ruleset, or in their packet."""

from dataclasses import dataclass
from urllib.parse import quote

from rules.queries.choices import Choices
from rules.queries.reading import Reading
from rules.text.citing.references import Linker, Reference
from rules.text.contents import Node
from rules.text.icons import IconLinker
from rules.text.rulesets import query_string


@dataclass(frozen=True)
class Links:
    """URLs under a game or a packet. A page makes dozens, so they aren't each reversed."""

    root: str
    query: str = ""

    @classmethod
    def of(cls, choices: Choices) -> "Links":
        return cls(choices.game.get_absolute_url(), choices.ruleset.query)

    def to(self, path: str = "", **parameters: str) -> str:
        query = "&".join(filter(None, [self.query, query_string(parameters)]))
        return f"{self.root}{quote(path)}{'?' if query else ''}{query}"

    def rule(self, slug: str, view: str = "") -> str:
        return self.to(f"rules/{slug}/", view=view)

    def change(self, slug: str) -> str:
        return self.to(f"rules/{slug}/change/")

    def entry(self, slug: str) -> str:
        return self.to(f"entries/{slug}/")

    def sheet(self, slug: str) -> str:
        return self.to(f"sheets/{slug}/")

    @property
    def contents(self) -> str:
        return self.to()

    @property
    def changes(self) -> str:
        return self.to("changes/")

    @property
    def search(self) -> str:
        return self.to("search/")

    @property
    def score(self) -> str:
        return self.to("score/")

    @property
    def switches(self) -> str:
        return self.to("switches/")

    @property
    def sheets(self) -> str:
        return self.to("sheets/")

    @property
    def outline(self) -> str:
        return self.to("outline/")

    @property
    def one_file(self) -> str:
        return self.to("rules.html")

    def linker(self, reading: Reading, start: Node | None = None) -> Linker:
        """Turns references in the text of `start` into links, and names into icons."""

        def link(reference: Reference) -> str | None:
            node = reading.contents.follow(reference, start)
            if node is None or node == start or reading.is_removed(node):
                return None
            return self.rule(node.slug)

        return IconLinker(reading.icon, link)
