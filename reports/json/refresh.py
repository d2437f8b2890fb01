"""What a rating list changes in the entry list, for scripts."""

from swissopt.director.ratings.refresh import RefreshPlan


def refresh_json(plan: RefreshPlan, saved: bool) -> dict[str, object]:
    return {
        "saved": saved,
        "found": plan.found,
        "changes": [change._asdict() for change in plan.changes],
        "unmatched": [
            {"id": each.id, "name": each.name, "candidates": [listed.fide_id for listed in each.candidates]}
            for each in plan.unmatched
        ],
    }
