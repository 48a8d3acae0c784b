"""Asking about a position, and judging the answer."""

import random
from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.common import odds
from games.common.refusals import NotFound, Refused
from games.common.visitors import valid
from games.history.views.games import game_at
from games.learn.practice.forms import LEVEL_NAMES, CourseForm
from games.learn.practice.habits import HABITS, habit_in_words
from games.learn.practice.presenters import present_question, present_verdict
from games.learn.practice.questions import Question, question_in, read_question
from games.learn.practice.selectors import next_mistake
from games.learn.practice.services import note_answer
from games.learn.rules import key_of, rules_asked, rules_offered
from games.strategy.puzzles import make_up
from games.table.forms import read_posted_move
from games.table.presenters.arena import Draft


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _page(request, read_question(request.POST.get("position", "")))
    return _page(request, _own_mistake(request) or _made_up(request))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def try_again(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    return _page(request, question_in(game_at(request, game_id), number))


def _own_mistake(request: HttpRequest) -> Question | None:
    """Not for someone who has chosen the rules or the level to practise."""
    who, asked = request.user.pk, valid(CourseForm(request.GET))
    if who and not asked["level"] and "preset" not in request.GET:
        with suppress(NotFound):
            found = next_mistake(who, HABITS.get(asked["habit"]))
            return question_in(*found) if found else None
    return None


def _made_up(request: HttpRequest) -> Question | None:
    rules, asked = rules_asked(request).rules, valid(CourseForm(request.GET))
    table, habit = odds.library().table(rules), HABITS.get(asked["habit"])
    state = make_up(rules, table, asked["level_now"], habit, random.Random())
    return Question(state) if state else None


def _page(request: HttpRequest, question: Question | None) -> HttpResponse:
    asked, chosen = valid(CourseForm(request.GET)), rules_asked(request)
    draft, verdict, refusal, onward = Draft(), None, None, request.GET.copy()
    if question and request.method == "POST":
        try:
            sent = read_posted_move(request.POST)
            draft = Draft(sent["keep"])
            verdict = present_verdict(question, question.option_for(sent["do"], sent["keep"]))
        except Refused as caught:
            refusal = caught
    if question and verdict:
        onward["run"] = str(asked["run"] + 1 if verdict.right else 0)
        _note(request, question, right=verdict.right)
    context = {
        "question": question,
        "asked": question and present_question(question, draft, answered=bool(verdict)),
        "course": request.GET.urlencode(),
        "next": f"{reverse('practice')}?{onward.urlencode()}",
        "verdict": verdict,
        "error": str(refusal or ""),
        "habit": habit_in_words(HABITS[asked["habit"]]) if asked["habit"] else "",
        "levels": LEVEL_NAMES,
        "level": asked["level"],
        "level_now": LEVEL_NAMES[asked["level_now"]],
        "preset": key_of(chosen),
        "offered": rules_offered(request, chosen),
    }
    status = refusal.status if refusal else 200
    return render(request, "learn/practice.html", context, status=status)


def _note(request: HttpRequest, question: Question, *, right: bool) -> None:
    if who := request.user.pk:
        with suppress(OperationalError):  # A full disk should not keep the answer from them.
            note_answer(who=who, game=question.game, move=question.move, right=right)
