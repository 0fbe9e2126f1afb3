"""The audit's figures. Usage: python benchmarks/audit.py [tuning] [held-out] [small] [danish] [time] [scale]"""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from morpholens.cli.output import print_rows
from morpholens.lexicon import manage
from morpholens.lexicon.audit.findings import Record
from morpholens.lexicon.audit.running import audit_dataset, doubtful_words, read_records
from morpholens.sources.catalogue import find
from morpholens.store.connection import connect

# The held-out ten were fixed before the form check was written. Change its settings on TUNING alone.
HELD_OUT = ("cat", "cym", "heb", "hin", "kaz", "lit", "ote", "sqi", "ukr", "zul")
TUNING = ("ady", "amh", "aze", "bel", "cni", "dsb", "frm", "nds", "osx", "otm", "san", "swc", "tgl", "urd")
KINDS = ("typo", "swap", "other lemma")


def corrupt(records: list[Record], seed: int) -> tuple[list[Record], dict[int, str]]:
    """Change 1% of the forms, a third by each kind. Returns the new records, and the kind by index."""
    generator = random.Random(seed)
    of_lemma, of_cell, stored = defaultdict(list), defaultdict(list), set()
    for index, record in enumerate(records):
        of_lemma[record.lemma, record.pos].append(index)
        of_cell[record.cell].append(index)
        stored.add((record.lemma, record.cell, record.form))
    changed, kinds = list(records), {}
    counts = dict.fromkeys(KINDS, 0)
    while len(kinds) < len(records) // 100:
        kind = min(KINDS, key=counts.__getitem__)
        index = generator.randrange(len(records))
        record = records[index]
        if kind == "typo":
            forms = {index: typo(record.form, generator.choice(generator.choice(records).form), generator)}
        elif kind == "swap":
            other = generator.choice(of_lemma[record.lemma, record.pos])
            forms = {index: records[other].form, other: record.form}
        else:
            forms = {index: records[generator.choice(of_cell[record.cell])].form}
        # A change that leaves a right form in the cell is no corruption.
        if all(
            at not in kinds and form and (records[at].lemma, records[at].cell, form) not in stored
            for at, form in forms.items()
        ):
            for at, form in forms.items():
                changed[at], kinds[at] = records[at]._replace(form=form), kind
            counts[kind] += len(forms)
    return changed, kinds


def typo(form: str, letter: str, generator: random.Random) -> str:
    at = generator.randrange(len(form))
    head, here, tail = form[:at], form[at], form[at + 1 :]
    inserted, deleted, replaced = head + letter + here + tail, head + tail, head + letter + tail
    return generator.choice([inserted, deleted, replaced, head + tail[:1] + here + tail[1:]]).strip()


def tally(records: list[Record], seed: int) -> Counter:
    """What is flagged in the clean file counts neither for the audit nor against it."""
    clean = {finding.record[:2]: finding.doubt.check for finding in doubtful_words(records)[0]}
    changed, kinds = corrupt(records, seed)
    found = {finding.record[:2]: finding.doubt for finding in doubtful_words(changed)[0]}
    new = found.keys() - clean
    counts = Counter(records=len(records), clean=len(clean), new=len(new))
    counts["clean forms"] = list(clean.values()).count("unexpected_form")
    for index, kind in kinds.items():
        if (place := records[index][:2]) not in clean:
            counts.update(["corrupted", kind])
            if place in new:
                counts.update(["caught", f"caught {kind}"])
                counts["restored"] += found[place].expected == records[index].form
    return counts


def print_tallies(tallies: dict[str, Counter]) -> None:
    rates = {"recall": ("caught", "corrupted"), "precision": ("caught", "new")}
    rates |= {kind: (f"caught {kind}", kind) for kind in KINDS}
    rates |= {"right form given": ("restored", "caught"), "flagged when clean": ("clean", "records")}
    rates["by the form check"] = ("clean forms", "records")
    table = [
        {"dataset": name, "records": counts["records"], "corrupted": counts["corrupted"]}
        | {rate: f"{counts[part] / max(counts[whole], 1):.2%}" for rate, (part, whole) in rates.items()}
        for name, counts in (tallies | {"pooled": sum(tallies.values(), Counter())}).items()
    ]
    print_rows(table, "table")


def loaded(database: Path, *names: str) -> dict[str, list[Record]]:
    manage.add_pinned(database, list(map(find, names)), lambda _: None)
    with connect(database) as connection:
        return {name: read_records(connection, name) for name in names}


def corrupted(database: Path, names: tuple[str, ...]) -> None:
    print_tallies({name: tally(records, seed=1) for name, records in loaded(database, *names).items()})


def small(database: Path) -> None:
    """A fieldworker's file: a few lemmas of one part of speech, drawn from each tuning language."""
    tallies: dict[str, Counter] = defaultdict(Counter)
    for records in loaded(database, *TUNING).values():
        ((pos, _),) = Counter(record.pos for record in records).most_common(1)
        lemmas = sorted({record.lemma for record in records if record.pos == pos})
        for size in (5, 10, 30):
            for seed in range(3):
                kept = set(random.Random(seed).sample(lemmas, size))
                tallies[f"{size} lemmas"] += tally([r for r in records if r.lemma in kept and r.pos == pos], seed)
    print_tallies(tallies)


def danish(database: Path) -> None:
    before, after = loaded(database, "dan-before-fix", "dan-after-fix").values()
    kept = {(record.lemma, record.form, record.bundle) for record in after}
    repaired = {record.line for record in before if (record.lemma, record.form, record.bundle) not in kept}
    with connect(database) as connection:
        flagged = {finding["line"] for finding in audit_dataset(connection, "dan-before-fix").findings}
    print(f"dan-before-fix: {len(flagged & repaired)} of {len(repaired)} repaired lines, among {len(flagged)} lines")
    print(f"of {len(before):,} ({len(flagged) / len(before):.2%})")


def romanian_time(database: Path) -> None:
    loaded(database, "ron")
    started = time.perf_counter()
    command = [Path(sys.executable).with_name("morpholens"), "audit", "ron", "--db", database]
    subprocess.run(command, check=True, capture_output=True)
    print(f"morpholens audit ron: {time.perf_counter() - started:.1f} s")


def scale(_: Path) -> None:
    """An invented language with vowel harmony and 700 cells, 1% of its forms corrupted."""
    generator = random.Random(1)

    def syllables(count: int, vowels: str) -> str:
        return "".join(generator.choice("bdgklmnprstyz") + generator.choice(vowels) for _ in range(count))

    slots = [[syllables(generator.randint(1, 2), "A") for _ in range(size)] for size in (10, 10, 7)]
    endings = [first + second + third for first in slots[0] for second in slots[1] for third in slots[2]]
    for lemmas in (200, 800):
        records: list[Record] = []
        for stem in (syllables(4, "ae") for _ in range(lemmas)):
            for cell, ending in enumerate(endings):
                form = stem + ending.replace("A", stem[-1])
                records.append(Record("invented", len(records), stem, form, f"V;{cell}", "V", f"V;{cell}"))
        changed, _kinds = corrupt(records, seed=1)
        started = time.process_time()
        doubtful_words(changed)
        print(f"{len(records):,} records in 700 cells: {time.process_time() - started:.1f} s of one core")


PARTS = {
    "tuning": lambda database: corrupted(database, TUNING),
    "held-out": lambda database: corrupted(database, HELD_OUT),
    "small": small,
    "danish": danish,
    "time": romanian_time,
    "scale": scale,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            print(f"\n{part}")
            PARTS[part](Path(folder) / "morpholens.duckdb")
