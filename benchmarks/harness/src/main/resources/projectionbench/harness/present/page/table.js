// Sorts and filters the table of cells. Each cell is a tbody: a row of figures and a row of details.
const table = document.getElementById("cell-table");
const form = document.getElementById("filters");
const headers = [...table.tHead.rows[0].cells];
const cells = [...table.tBodies];
const fields = [...form.querySelectorAll("[name]")];
const natural = new Intl.Collator("en", { numeric: true });
const columnOf = (name) => headers.find((th) => th.dataset.column === name);

// Without case and hyphens, withColumn finds with-column.
const plain = (text) => text.toLowerCase().replaceAll("-", "");
const texts = cells.map((cell) => {
  const parts = [...cell.rows[0].cells].slice(0, -1).concat(...cell.querySelectorAll("li"));
  return plain(`${parts.map((part) => part.textContent).join(" ")} ${cell.dataset.method} `);
});

function valueOf(cell, header) {
  const td = cell.rows[0].cells[header.cellIndex];
  return td.dataset.order ?? td.textContent;
}

function filter() {
  const words = plain(form.elements.search.value).split(/\s+/).filter(Boolean);
  const choices = [...form.querySelectorAll("select")].filter((select) => select.value);
  cells.forEach((cell, i) => {
    // columns=10 must not find columns=100.
    const found = (word) => texts[i].includes(/=\d+$/.test(word) ? word + " " : word);
    const matches = (select) => valueOf(cell, columnOf(select.name)) === select.value;
    cell.hidden = !(words.every(found) && choices.every(matches));
  });
  form.elements.shown.value = `${cells.filter((cell) => !cell.hidden).length} of ${cells.length} cells`;
}

// The address holds sort=time, or sort=-time for the descending order.
function sort() {
  const sign = chosen("sort").startsWith("-") ? -1 : 1;
  const header = columnOf(chosen("sort").replace("-", ""));
  const sorted = [...cells];
  headers.forEach((th) => th.removeAttribute("aria-sort"));
  if (header) {
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    sorted.sort((first, second) => {
      const [a, b] = [valueOf(first, header), valueOf(second, header)];
      // Blanks go last in both directions, so that a failed cell never looks the fastest.
      if (!a || !b) return !a - !b;
      return sign * (header.classList.contains("amount") ? a - b : natural.compare(a, b));
    });
  }
  if (sorted.some((cell, i) => cell !== table.tBodies[i])) table.append(...sorted);
}

table.addEventListener("click", ({ target }) => {
  if (target.matches("th button")) {
    const column = target.parentElement.dataset.column;
    choose("sort", chosen("sort") === column ? "-" + column : column);
    sort();
  } else if (target.matches("[aria-expanded]")) {
    target.setAttribute("aria-expanded", target.closest("tbody").classList.toggle("open"));
  }
});
form.addEventListener("input", ({ target }) => {
  filter();
  choose(target.name, target.value);
});
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
followAddress(() => {
  for (const field of fields) {
    field.value = chosen(field.name);
    // A link may name a choice that this run does not have.
    if (field.selectedIndex < 0) field.value = "";
  }
  filter();
  sort();
});
