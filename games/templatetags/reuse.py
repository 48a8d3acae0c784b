"""`{% reuse seats %}…{% endreuse %}` renders a block once for each value that it is given.

Most of a table is the same from one move to the next, and templates are the dearest part of a
move. Django's `{% cache %}` costs about as much as these blocks do, and more with Redis.
"""

from django.template import Context, Library, Node, NodeList
from django.template.base import Parser, Token

from games.common.text import reader

MOST_KEPT = 2000  # renderings of each block

register = Library()


@register.tag
def reuse(parser: Parser, token: Token) -> Node:
    """The block sees only the variables named, which must be plain values: no model's objects."""
    block = parser.parse(["endreuse"])
    parser.delete_first_token()
    return _Reused(token.split_contents()[1:], block)


class _Reused(Node):
    def __init__(self, names: list[str], nodelist: NodeList) -> None:
        self.names, self.nodelist = names, nodelist
        self.kept: dict[str, str] = {}

    def render(self, context: Context) -> str:
        values = {name: context.get(name) for name in self.names}
        key = repr((values, reader()))
        if (html := self.kept.get(key)) is None:
            if len(self.kept) >= MOST_KEPT:
                self.kept.clear()
            html = self.kept[key] = self.nodelist.render(context.new(values))
        return html
