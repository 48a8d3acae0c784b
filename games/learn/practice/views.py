"""Asking about a position, and judging the answer."""

import random
from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.history.views.games import game_at
from games.learn.practice.forms import LEVEL_NAMES, Course, CourseForm
from games.learn.practice.habits import HABITS, habit_in_words
from games.learn.practice.presenters import Verdict, present_question, present_verdict
from games.learn.practice.questions import Question, question_in, read_question
from games.learn.practice.selectors import mistakes_to_ask
from games.learn.practice.services import note_answer
from games.learn.rules import key_of, rules_asked, rules_offered
from games.rules.scoring import Faces
from games.strategy.puzzles import make_up
from games.table import odds
from games.table.forms import read_posted_move
from games.table.presenters.arena import Draft
from games.web.doors import Door
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.long_work import in_worker
from games.web.refusals import NotFound, Refused

SEARCH_SECONDS = 0.5  # of the worker, which other pages wait for


@Door.SLOW
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    course = _course(request)
    if request.method == "POST":
        return _page(request, course, read_question(request.POST.get("position", "")))
    return _page(request, course, in_worker(_next_question, request.user.pk, course))


@Door.SLOW
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def try_again(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    course, game = _course(request), game_at(request, game_id)
    return _page(request, course, in_worker(question_in, game, number))


def _course(request: HttpRequest) -> Course:
    asked = valid(CourseForm(request.GET))
    return Course(
        rules_asked(request),
        asked["level"],
        HABITS.get(asked["habit"]),
        run=asked["run"] or 0,
        own_first=not (asked["level"] or "preset" in request.GET or "room" in request.GET),
    )


def _next_question(who: int | None, course: Course) -> Question | None:
    return _own_mistake(who, course) or _made_up(course)


def _own_mistake(who: int | None, course: Course) -> Question | None:
    if who and course.own_first:
        for game, move in mistakes_to_ask(who, course.habit):
            with suppress(NotFound):  # Without the table that its review had, it may be no mistake.
                return question_in(game, move)
    return None


def _made_up(course: Course) -> Question | None:
    rules = course.chosen.rules
    table = odds.library().table(rules)
    state = make_up(rules, table, course.level_now, course.habit, random.Random(), SEARCH_SECONDS)
    return Question(state) if state else None


def _page(request: HttpRequest, course: Course, question: Question | None) -> HttpResponse:
    draft, verdict, refusal, onward = Draft(), None, None, request.GET.copy()
    if question and request.method == "POST":
        try:
            sent = read_posted_move(request.POST)
            draft = Draft(sent["keep"])
            verdict = in_worker(_judge, question, sent["do"], sent["keep"])
        except Refused as caught:
            if wants_json(request):
                raise
            refusal = caught
    counts = question and verdict and _note(request, question, right=verdict.right)
    if verdict:
        onward["run"] = str(course.run + 1 if verdict.right and counts else 0)
    name = getattr(request.user, "name", "")
    context = {
        "question": question,
        "asked": question and present_question(question, draft, name, answered=bool(verdict)),
        "query": request.GET.urlencode(),
        "next": f"{reverse('practice')}?{onward.urlencode()}",
        "verdict": verdict,
        "counts": counts,
        "error": str(refusal or ""),
        "habit": habit_in_words(course.habit) if course.habit else "",
        "levels": LEVEL_NAMES,
        "level": course.level,
        "own_first": course.own_first,
        "level_now": LEVEL_NAMES[course.level_now],
        "preset": key_of(course.chosen),
        "offered": rules_offered(request, course.chosen),
    }
    status = refusal.status if refusal else 200
    return render(request, "learn/practice.html", context, status=status)


def _judge(question: Question, do: str, keep: Faces) -> Verdict:
    return present_verdict(question, question.option_for(do, keep))


def _note(request: HttpRequest, question: Question, *, right: bool) -> bool:
    """Remember an answer, and return whether it counts."""
    if who := request.user.pk:
        with suppress(OperationalError):  # A full disk should not keep the answer from them.
            return note_answer(who=who, game=question.game, move=question.move, right=right)
    return True
