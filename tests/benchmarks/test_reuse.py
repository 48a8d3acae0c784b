"""A reused block must never show what was rendered for other values, or for another reader."""

import pytest
from django.template import Context, Template
from django.utils import translation

from games.common.numbers import separated_by
from games.templatetags import reuse


@pytest.fixture
def render():
    template = Template(
        "{% load reuse %}{% reuse name score %}"
        '{{ name }} {{ score|points }} {% translate "Yes" %}{{ unnamed }}{% endreuse %}'
    )
    return lambda **values: template.render(Context({"name": "Ada", "score": 1250} | values))


def test_it_follows_its_values_and_escapes_them(render):
    assert render() == render() == "Ada 1,250 Yes"
    assert render(name="<Bo>") == "&lt;Bo&gt; 1,250 Yes"


def test_it_follows_the_language_and_the_separator(render):
    render()
    with separated_by("."):
        assert render() == "Ada 1.250 Yes"
    with translation.override("de"):
        assert render() == "Ada 1,250 Ja"


def test_it_cannot_see_a_value_that_is_not_in_its_key(render):
    assert render(unnamed="!") == "Ada 1,250 Yes"


def test_it_keeps_only_so_many_renderings(monkeypatch):
    monkeypatch.setattr(reuse, "MOST_KEPT", 3)
    template = Template("{% load reuse %}{% reuse n %}{{ n }}{% endreuse %}")
    assert [template.render(Context({"n": n})) for n in range(10)] == list("0123456789")
    assert len(template.nodelist[-1].kept) <= 3
