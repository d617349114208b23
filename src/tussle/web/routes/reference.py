"""The pages to look things up in: the rules, and these routes."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from tussle.core.errors import TussleError
from tussle.core.spelling import lookup
from tussle.rulesets import NAMES, ruleset_named
from tussle.web.rendering import page
from tussle.web.saved_fights import NotFoundError

router = APIRouter()


@router.get("/rules")
@router.get("/rules/{ruleset}")
@router.get("/rules/{ruleset}/{topic}")
def rules_page(request: Request, ruleset: str = NAMES[0], topic: str = "") -> Response:
    try:
        rules = ruleset_named(ruleset)
        topics = rules.topics()
        shown = topics[lookup(topic, topics, "rule") if topic else next(iter(topics))]
    except TussleError as error:
        raise NotFoundError(str(error)) from None
    rulesets = [ruleset_named(name) for name in NAMES]
    return page(request, "rules.html", rulesets=rulesets, ruleset=rules, topics=topics, topic=shown)


@router.get("/docs")
def routes_page(request: Request) -> Response:
    return page(request, "routes.html", spec=request.app.openapi())
