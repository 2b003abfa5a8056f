// Saving and copying the tables and figures. A table's CSV file is written with the report.

const pngDPI = 600;
// Safari draws no canvas that is larger.
const mostPixels = 4096 * 4096;

function save(address, name) {
  Object.assign(make("a"), { href: address, download: name }).click();
}

// pastedText is a cell as a spreadsheet may get it: never as a formula. The report marks text
// that would be one. A number that is followed by its interval gets a real minus sign.
function pastedText(cell) {
  const text = cell.textContent.trim();
  if (cell.matches(".formula")) return `'${text}`;
  return Number.isNaN(Number(text)) && cell.matches("td.number") ? text.replace(/(^|[[ ])-(?=[\d.])/g, "$1−") : text;
}

function copyTable(table) {
  const rows = [...table.rows].map((row) => [...row.cells]);
  const bare = make("table", "", rows.map((cells) => make("tr", "", cells.map((cell) => {
    const pasted = make(cell.closest("thead") ? "th" : "td", "", pastedText(cell));
    pasted.setAttribute("align", cell.matches(".number") ? "right" : "left");
    return pasted;
  }))));
  const field = (text) => (/["\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const tabbed = rows.map((cells) => `${cells.map((cell) => field(pastedText(cell))).join("\t")}\n`).join("");
  copy({ "text/html": blobOf("text/html", `<meta charset="utf-8">${bare.outerHTML}`), "text/plain": blobOf("text/plain", tabbed) },
    "Table copied. Paste it into a spreadsheet or a document.", "Save the table as CSV.");
}

// canvasOf draws a figure for print. Its width and height attributes are in points.
function canvasOf(image) {
  const [width, height] = ["width", "height"].map((side) => Number(image.getAttribute(side)));
  const scale = Math.min(pngDPI / 72, Math.sqrt(mostPixels / (width * height)));
  const canvas = Object.assign(make("canvas"), { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

const pngOf = (image) => new Promise((resolve) => canvasOf(image).toBlob(resolve));

const exporters = {
  table: (holder) => copyTable(holder.querySelector("table")),
  svg: (holder) => save(holder.querySelector("img").src, `${holder.dataset.name}.svg`),
  png: async (holder) => save(URL.createObjectURL(await pngOf(holder.querySelector("img"))), `${holder.dataset.name}.png`),
  image: (holder) => copy({ "image/png": pngOf(holder.querySelector("img")) }, "Figure copied.", "Save the figure as PNG."),
};

for (const button of document.querySelectorAll("[data-export]")) {
  button.hidden = false;
  button.addEventListener("click", () => exporters[button.dataset.export](button.closest("[data-name]")));
}
