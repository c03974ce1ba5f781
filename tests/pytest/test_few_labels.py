"""What helps with few labels: a text model, the words of URLs, and the order of a custom attribute's classes."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest

from dbt_demographics.errors import CommandError
from dbt_demographics.report.periods import read_periods
from dbt_demographics.report.tables import Tables
from dbt_demographics.tables import read_attributes
from dbt_demographics.text_model import load
from demo_site import write_inputs
from small_site import SmallSite

INCOMES = ["low", "middle", "high"]
WORDS = [f"{topic}{letter}{other}" for topic in ("knit", "golf") for letter in "abcdefghij" for other in "abcdefghij"]


def save_model(folder, seed):
    """A tiny model that knows which words are of one topic. Nothing else on the site does."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models, pre_tokenizers

    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate([*WORDS, "?"])}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    vectors = np.random.default_rng(seed).normal(0, 0.3, (201, 8)).astype(np.float32)
    vectors[:100, 0] += 1
    vectors[100:200, 1] += 1
    SentenceTransformer(modules=[StaticEmbedding(tokenizer, vectors)]).save(str(folder), create_model_card=False)


def site():
    """Everybody reads one page of their own, whose URL has one word. The labelled never read half of the words."""
    rng, people = np.random.default_rng(0), np.arange(1200)
    is_man, is_labelled = people % 2 == 1, people < 300
    word = 100 * (is_man ^ (rng.random(1200) < 0.1)) + rng.integers(50, size=1200) + 50 * ~is_labelled
    log = pd.DataFrame({"user_id": people.astype(str), "url": [f"/{WORDS[w]}-{n}.html" for n, w in enumerate(word)]})
    profiles = log[["user_id"]].assign(gender=np.where(is_man, "male", "female"), income=rng.choice(INCOMES, 1200))
    return {"page_views": log, "profiles": profiles[is_labelled]}, profiles.gender[~is_labelled].set_axis(
        log.user_id[300:]
    )


@pytest.fixture(scope="module")
def project(build_once, tmp_path_factory):
    model_directory = tmp_path_factory.mktemp("text_model")
    save_model(model_directory, 0)
    settings = {"attributes": ["gender", "income"], "class_order": {"income": ["none", "LOW", "middle", "high"]}}
    return build_once("few_labels", site()[0], method="joint", text_model=model_directory, **settings)


@pytest.mark.integration
def test_words_that_no_labelled_user_has_read_count_by_their_meaning(project):
    truth = site()[1]
    found = project.query("from demographics__users").set_index("user_id").gender
    assert (found[truth.index] == truth).mean() > 0.85


@pytest.mark.integration
def test_an_attribute_keeps_its_stated_order_in_the_tables_and_the_report(project):
    for name in ("audience", "pages", "user_probabilities"):
        rows = project.query(f"select distinct class, class_order from demographics__{name} where attribute = 'income'")
        assert rows.sort_values("class_order")["class"].tolist() == INCOMES
    periods = read_periods(Tables(project.folder / "exports", ["audience"]))
    assert [row["class"] for row in periods["all"].attributes["income"]] == INCOMES


def test_ages_and_the_stated_attributes_get_the_ordered_prior():
    classes = duckdb.sql(
        "select unnest(['plan', 'age_group', 'income']) as attribute, unnest([1, 2, 3]) as class_index"
    )
    assert [each.is_ordered for each in read_attributes(classes, {"income": INCOMES})] == [False, True, True]


def test_a_class_that_the_order_lacks_is_named(tmp_path):
    small = SmallSite(tmp_path)
    small.settings |= {"attributes": ["income"], "class_order": {"income": ["low", 2]}}
    small.write(profiles=[["user_id", "income"], ["007", "Low"], ["7", "2"], ["#8", "rich"]])
    assert "does not list these classes of income: rich." in small.build(succeeds=False)


@pytest.mark.integration
def test_a_new_page_is_scored_by_meaning_without_the_model(project, tmp_path):
    project = project.copy_to(tmp_path)
    new = pd.DataFrame({"user_id": ["knitter", "golfer"], "url": ["/knitjj-today", "/golfjj-today"]})
    inputs = write_inputs(tmp_path, {"page_views": pd.concat([site()[0]["page_views"], new])})
    assert "Embedding" not in project.dbt("build", "--selector", "daily", **inputs)
    users = project.query("from demographics__users").set_index("user_id").loc[new.user_id]
    assert users.gender.tolist() == ["female", "male"] and users.gender_probability.min() > 0.65


@pytest.mark.integration
def test_embeddings_are_kept_until_the_model_changes(project, tmp_path):
    assert "Embedding 0 new terms" not in project.output
    project = project.copy_to(tmp_path)
    project.settings["text_model"] = shutil.copytree(project.settings["text_model"], tmp_path / "model")
    assert "Embedding 0 new terms" in project.dbt("run", "--select", "+demographics_terms")
    save_model(project.settings["text_model"], 1)
    assert "Embedding 0 new terms" not in project.dbt("run", "--select", "demographics_terms")


@pytest.mark.integration
def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(CommandError, match="neither a folder with a model"):
        load(str(tmp_path))
