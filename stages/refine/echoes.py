"""How much the news repeats itself about someone. Where what matters is told many times, a lone report is suspect."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kb.accounts import Account

QUIET = 10  # accounts that everyone is taken to have besides, which no other text repeats


def measure_echoes(events: Iterable[Sequence[Account]]) -> dict[str, float]:
    """For each entity, the share of its accounts that only repeat another text's."""
    told: Counter[str] = Counter()
    repeated: Counter[str] = Counter()
    for accounts in events:
        facts = [account for account in accounts if account.modality == "actual"]
        giving = {(f.entity.id, a.origin) for a in facts for r in a.readings for f in r.fillers if f.entity}
        for entity, texts in Counter(entity for entity, _ in giving).items():
            told[entity] += texts
            repeated[entity] += texts - 1
    return {entity: count / (told[entity] + QUIET) for entity, count in repeated.items() if count}
