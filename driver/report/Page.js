const search = document.querySelector("input");
const buttons = [...document.querySelectorAll("button")];
const findings = [...document.querySelectorAll("article")];
const chosen = {};

function filter() {
  const words = search.value.toLowerCase();
  for (const button of buttons)
    button.ariaPressed = chosen[button.name] === button.value;
  for (const finding of findings)
    finding.hidden =
      !finding.textContent.toLowerCase().includes(words) ||
      Object.entries(chosen).some(([key, value]) => value && finding.dataset[key] !== value);
  const count = findings.filter((finding) => !finding.hidden).length;
  document.getElementById("shown").textContent = `Showing ${count} of ${findings.length}`;
}

for (const button of buttons)
  button.addEventListener("click", () => {
    chosen[button.name] = chosen[button.name] === button.value ? "" : button.value;
    filter();
  });
search.addEventListener("input", filter);
filter();
