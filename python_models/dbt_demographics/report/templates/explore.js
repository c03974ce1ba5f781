const data = JSON.parse(document.getElementById("data").textContent);
const period = document.getElementById("period");
// A row is [name, readers, is a guess, ...a cell per class]. A cell is [share, index, lower, upper], shares in thousandths.
const NAME = 0, READERS = 1, IS_GUESS = 2, CELLS = 3;

const count = (value) => value.toLocaleString("en");
const percent = (thousandths) => (thousandths / 10).toFixed(1);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function shareCell(cell) {
  if (!cell) return element("td", "–");
  const [share, index, lower, upper] = cell;
  const made = element("td", `${percent(share)}%`);
  if (lower !== undefined) made.append(element("small", `${percent(lower)} to ${percent(upper)}`));
  if (index === null) return made;
  made.append(element("small", `index ${index}`));
  made.className = index >= 115 ? "above" : index <= 85 ? "below" : "";
  return made;
}

function explore(box) {
  const { table, noun, heading } = box.dataset;
  const control = (name) => box.querySelector(`[name=${name}]`);
  const firstRows = table === "pages" || innerWidth < 520 ? 20 : 100;
  let shown = firstRows, sorted = READERS, direction = -1;

  function header(label, column) {
    const button = element("button", label), made = element("th", button);
    if (column === sorted) made.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    button.dataset.column = column;
    button.onclick = () => {
      direction = column === sorted ? -direction : column === NAME ? 1 : -1;
      sorted = column;
      draw();
      box.querySelector(`[data-column="${column}"]`).focus();
    };
    return made;
  }

  function order(a, b) {
    if (sorted === NAME) return direction * a[NAME].localeCompare(b[NAME], "en", { numeric: true });
    const value = (row) => (sorted === READERS ? row[READERS] : (row[sorted]?.[0] ?? -1));
    return direction * (value(a) - value(b));
  }

  function draw(most = shown) {
    const dimension = control("dimension"), when = table === "pages" ? period.options[0] : period.selectedOptions[0];
    const all = data.tables[table][dimension?.value ?? ""]?.[when.value] ?? { rows: [], size: 0 };
    const words = folded(control("search").value).split(/\s+/), least = Number(control("least").value);
    const found = all.rows.filter((row) => row[READERS] >= least && words.every((word) => folded(row[NAME]).includes(word)));
    const rows = found.sort(order).slice(0, most), columns = data.views[control("view").selectedIndex][1];

    box.querySelector("thead").replaceChildren(element(
      "tr", header(dimension?.selectedOptions[0].text ?? heading, NAME), header("Readers", READERS),
      ...columns.map((place) => header(data.classes[place], CELLS + place)),
    ));
    box.querySelector("tbody").replaceChildren(...rows.map((row) => element(
      "tr", element("th", row[NAME] + (row[IS_GUESS] ? "\u00a0†" : "")), element("td", count(row[READERS])),
      ...columns.map((place) => shareCell(row[CELLS + place])),
    )));
    box.querySelector(".status").textContent = [
      `${when.text}: ${count(rows.length)} of ${count(all.rows.length)} ${noun}.`,
      found.length < all.rows.length && `${count(found.length)} match.`,
      all.size > all.rows.length && `The exported tables have ${count(all.size - all.rows.length)} more, with fewer readers.`,
      rows.some((row) => row[IS_GUESS]) && "† Too few readers to count, so estimated from words and section.",
    ].filter(Boolean).join(" ");
    box.querySelector(".more").hidden = rows.length === found.length;
  }

  box.querySelector(".more").onclick = () => draw((shown *= 5));
  box.querySelector(".controls").oninput = () => draw((shown = firstRows));
  period.addEventListener("change", () => draw());
  if (table !== "pages") addEventListener("beforeprint", () => draw(Infinity));
  addEventListener("afterprint", () => draw());
  draw();
}

function showPeriod() {
  for (const part of document.querySelectorAll("[data-period]")) part.hidden = part.dataset.period !== period.value;
}

period.addEventListener("change", showPeriod);
showPeriod();
document.querySelectorAll(".explorer").forEach(explore);
