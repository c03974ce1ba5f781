"""Plain words and numbers for people who have not seen the tables."""

from datetime import date

GENDERS = {"female": "Women", "male": "Men"}
METHODS = {
    "joint": "Pages, sections and words, learnt together",
    "paper": "Page by page, with similar pages and readers",
    "paper_page_smoothed": "Page by page, with similar pages",
    "paper_unsmoothed": "Page by page",
    "paper_content_only": "Page by page, from words alone",
    "paper_category_only": "Page by page, from sections alone",
    "baseline_cf": "The most similar readers",
    "baseline_lsi": "The most similar readers, by topic",
    "baseline_user_svm": "A dividing line between readers",
    "baseline_logistic": "A plain regression on pages",
    "prior": "The site's average for everybody",
}


def title(name: str) -> str:
    return "Age" if name == "age_group" else name.replace("_", " ").capitalize()


def group(attribute: str, name: str) -> str:
    return GENDERS[name] if attribute == "gender" else name


def segment(attribute: str, name: str) -> str:
    """A class, named so that it can stand beside those of other attributes."""
    return {"gender": group(attribute, name), "age_group": f"Aged {name}"}.get(attribute, f"{title(attribute)} {name}")


def reason(text: str) -> str:
    """A reason of the input report, which may start with an attribute."""
    attribute, _, rest = text.rpartition(": ")
    rest = rest.replace("no label", "not used").replace("label", "usable answer")
    return f"{title(attribute)}, {rest}" if attribute else rest[:1].upper() + rest[1:]


def day(value: date) -> str:
    return f"{value.day} {value:%B %Y}"


def count(value: float) -> str:
    return f"{value:,.0f}"


def percent(value: float, digits: int = 0) -> str:
    return f"{value:z.{digits}%}"
