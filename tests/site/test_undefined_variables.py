"""The check that fails a test whose page asks for a variable that it was not given."""

import httpx
import pytest
from django import forms
from django.template import Context, Origin, Template

from tests import undefined
from tests.servers import Server


def render(source, **context):
    origin = Origin(str(undefined.TEMPLATES / "page.html"), "page.html")
    Template(source, origin).render(Context(context))


@pytest.mark.parametrize(
    "source",
    [
        "{{ typo }}",
        "{{ name.typo }}",
        "{{ typo|default:name }}",
        "{% if typo %}{% endif %}",
        "{% if name == typo %}{% endif %}",
        "{% if name and name|default:typo %}{% endif %}",
        "{% for one in typo %}{% endfor %}",
        "{% blocktranslate %}{{ typo }}{% endblocktranslate %}",
        "{% blocktranslate with one=typo %}{{ one }}{% endblocktranslate %}",
    ],
)
def test_an_undefined_variable_fails_the_test(source):
    render(source, name="Ada")
    with pytest.raises(AssertionError, match=r"^page\.html:1: typo is undefined$"):
        undefined.check()


def test_none_is_a_value_and_djangos_own_templates_are_left_alone():
    class Form(forms.Form):
        kind = forms.ChoiceField(choices=[("a", "A")], widget=forms.RadioSelect)

    render("{% if nobody %}{% endif %}{{ form }}", nobody=None, form=Form())
    assert undefined.take_notes() == []


def test_a_real_server_is_checked_too(tmp_path):
    with Server(tmp_path, settings="tests.site.probe.settings") as server:
        httpx.get(f"{server.url}/forgetful/", trust_env=False)
    assert "web/field.html:1: field is undefined" in undefined.take_notes()
