"""What an organiser and the entrants do, through Django's test client."""

from games.models import Seat
from tests.visitor import Visitor


class AtEvent(Visitor):
    @property
    def url(self):
        return f"/e/{self.code}/"

    @property
    def hall(self):
        """The same browser, for the posts about seats that an event shares with rooms."""
        return self.at(f"/r/{self.code}/")

    def at(self, path):
        visitor = Visitor(path.split("/")[2])
        visitor.client = self.client
        return visitor

    def organise(self, name="Olga", **fields):
        reply = self.client.post("/events/", {"name": name, "event_name": "Club night", **fields})
        assert reply.status_code == 302, reply.context["error"]
        self.code = reply.url.split("/")[2]
        return self

    def table_of(self, name):
        (path,) = [one["path"] for one in self.state()["tables"] if name in one["players"]]
        return self.at(path)

    def tables(self):
        return [self.at(one["path"]) for one in self.state()["tables"]]

    def ranking(self):
        return [
            (one["rank"], one["name"], one["points"], one["wins"])
            for one in self.state()["standings"]
        ]


def entrant(name):
    return Seat.objects.filter(name=name, room__part="hall").latest("pk").pk


def hand_in(table, scores, **fields):
    """Post a table's final scores, given a function of each name."""
    state = table.state()
    seats = [team[0] for team in state["teams"]]
    return table.post("scores", seat=seats, score=list(map(scores, state["players"])), **fields)


def play_out(table, points):
    """Enter each turn's points, given a function of the mover's name, until the game is over."""
    while not (state := table.state())["over"]:
        entered = points(state["players"][state["to_move"]])
        table.move("enter", points=entered, sure=entered)
    return state
