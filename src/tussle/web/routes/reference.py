"""The pages to look things up in: the rules, and these routes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from tussle.core.errors import restated
from tussle.core.rulings import by_heading
from tussle.core.spelling import lookup
from tussle.report.reference import ORIGINS, alternatives
from tussle.report.rule_search import TopicSearch
from tussle.rulesets import NAMES, ruleset_named
from tussle.web.rendering import page
from tussle.web.saved_fights import NotFoundError

pages = APIRouter()


@pages.get("/rules")
@pages.get("/rules/{ruleset}")
@pages.get("/rules/{ruleset}/{topic}")
def rules_page(
    request: Request,
    ruleset: str = NAMES[0],
    topic: str = "",
    q: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """What a search for `q` finds, or one topic, or else the contents."""
    with restated(NotFoundError):
        rules = ruleset_named(ruleset)
        topics = rules.topics()
        shown = topics[lookup(topic, topics, "rule")] if topic else None
    return page(
        request,
        "rules.html",
        rulesets=[ruleset_named(name) for name in NAMES],
        ruleset=rules,
        groups=by_heading(topics),
        topic=shown,
        words=q.strip(),
        search=TopicSearch(q),
        origins=ORIGINS,
        alternatives=alternatives,
    )


@pages.get("/docs")
def routes_page(request: Request) -> Response:
    return page(request, "routes.html", spec=request.app.openapi())
