"""Garcia, García-Salido and Alonso-Ramos (2019), Tables 1 and 2: twelve measures in three languages."""

from pathlib import Path

from comparison import beside, data_file, print_table, run

from colloc_duck import Warehouse
from colloc_duck.evaluation.rows import rows_where

FILES = {"en": "en", "pt": "pt", "es": "spa"}
CELLS = [(language, relation) for language in FILES for relation in ("obj", "amod", "nmod")]
PUBLISHED_SIZE = (12_496, 1_394)
# A figure for each of CELLS, then the macro-average.
PUBLISHED = {
    "pr_auc": {
        "frequency": (0.470, 0.215, 0.094, 0.424, 0.198, 0.123, 0.507, 0.172, 0.128, 0.259),
        "t_score": (0.415, 0.228, 0.092, 0.373, 0.171, 0.134, 0.461, 0.168, 0.146, 0.243),
        "log_likelihood": (0.403, 0.228, 0.084, 0.357, 0.172, 0.122, 0.465, 0.160, 0.149, 0.238),
        "chi_squared": (0.372, 0.216, 0.071, 0.374, 0.202, 0.103, 0.466, 0.167, 0.120, 0.232),
        "simple_ll": (0.385, 0.230, 0.085, 0.334, 0.170, 0.121, 0.455, 0.159, 0.150, 0.232),
        "mi2": (0.307, 0.184, 0.048, 0.270, 0.129, 0.098, 0.411, 0.125, 0.125, 0.189),
        "z_score": (0.266, 0.183, 0.046, 0.239, 0.123, 0.096, 0.374, 0.122, 0.125, 0.175),
        "dice": (0.242, 0.199, 0.060, 0.213, 0.127, 0.105, 0.356, 0.122, 0.138, 0.174),
        "delta_p_collocate": (0.230, 0.180, 0.027, 0.288, 0.144, 0.082, 0.313, 0.147, 0.090, 0.167),
        "npmi_c": (0.148, 0.160, 0.023, 0.189, 0.111, 0.071, 0.212, 0.108, 0.088, 0.123),
        "delta_p_base": (0.151, 0.151, 0.038, 0.153, 0.107, 0.078, 0.229, 0.086, 0.102, 0.121),
        "mi": (0.105, 0.141, 0.020, 0.129, 0.098, 0.063, 0.151, 0.080, 0.081, 0.096),
    },
    "map": {
        "dice": (0.318, 0.217, 0.078, 0.478, 0.130, 0.131, 0.540, 0.134, 0.157, 0.243),
        "frequency": (0.496, 0.230, 0.098, 0.245, 0.225, 0.112, 0.406, 0.188, 0.163, 0.240),
        "chi_squared": (0.310, 0.215, 0.047, 0.300, 0.194, 0.110, 0.403, 0.160, 0.131, 0.208),
        "t_score": (0.273, 0.234, 0.057, 0.328, 0.168, 0.100, 0.414, 0.164, 0.114, 0.206),
        "log_likelihood": (0.280, 0.219, 0.048, 0.334, 0.174, 0.084, 0.352, 0.148, 0.090, 0.192),
        "mi2": (0.246, 0.190, 0.042, 0.256, 0.136, 0.096, 0.358, 0.126, 0.119, 0.174),
        "npmi_c": (0.153, 0.170, 0.025, 0.280, 0.117, 0.110, 0.390, 0.113, 0.131, 0.165),
        "simple_ll": (0.273, 0.220, 0.049, 0.142, 0.173, 0.073, 0.295, 0.147, 0.113, 0.165),
        "mi": (0.110, 0.149, 0.021, 0.305, 0.100, 0.129, 0.391, 0.083, 0.138, 0.158),
        "delta_p_collocate": (0.275, 0.187, 0.030, 0.193, 0.157, 0.075, 0.217, 0.171, 0.094, 0.156),
        "delta_p_base": (0.190, 0.145, 0.046, 0.218, 0.096, 0.094, 0.292, 0.073, 0.120, 0.142),
        "z_score": (0.206, 0.189, 0.039, 0.130, 0.128, 0.068, 0.157, 0.123, 0.087, 0.125),
    },
}


def build(data: Path, db: Path) -> Warehouse:
    """A warehouse with the reference corpora `en`, `pt` and `es`, and the golds `garcia_en` and so on."""
    warehouse = Warehouse(db)
    for language, code in FILES.items():
        gold = data_file(data, f"gold/garcia/collocations_{code}_gold.conllu*")
        warehouse.load(data_file(data, f"corpora/{language}"), language, grammar="garcia2019", lang=language)
        warehouse.add_gold(f"garcia_{language}", gold, lang=language, grammar="garcia2019")
    return warehouse


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    golds = [f"garcia_{language}" for language in FILES]
    options = {"unsigned": True, "bootstrap": None if report else 0, "report": report}  # Only a report has intervals.
    tables = build(data, db).evaluate(golds, list(FILES), measure=list(PUBLISHED["map"]), **options).tables
    overall = {row["ranking"]: row for row in rows_where(tables["averages"], level="overall")}
    cells = [
        {row["ranking"]: row for row in rows_where(tables["results"], language=language, relation=relation)}
        for language, relation in CELLS
    ]
    print(*(f"{row['gold']}: {row['note']}" for row in tables["notes"].to_pylist()), sep="\n")
    sizes = map(beside, (overall["mi"]["candidates"], overall["mi"]["positives"]), PUBLISHED_SIZE)
    print_table("The gold, ours (published)", ["candidates", "collocations"], [list(sizes)])
    for metric, table in PUBLISHED.items():
        rows = []
        for measure, published in table.items():
            # The paper's two-sided statistics are unsigned, so its figures stand beside that form.
            forms = [name for name in (f"{measure}_unsigned", measure) if name in overall]
            for name, figures in zip(forms, (published, [None] * len(published)), strict=False):
                ours = [part[name][metric] for part in [*cells, overall]]
                rows.append([name, *map(beside, ours, figures)])
        rows.append(["chance", *(beside(part["mi"]["chance"], None) for part in [*cells, overall])])
        rows.append(["unseen", *(beside(part["mi"]["unseen"], None) for part in cells), ""])
        print_table(f"{metric}, ours (published)", ["", *map(" ".join, CELLS), "macro"], rows)


if __name__ == "__main__":
    run(reproduce, __doc__)
