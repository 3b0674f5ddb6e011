// Choices are kept in the address, so that a link, a reload and Back all show the same thing.
const chosen = (name) => new URLSearchParams(location.search).get(name) ?? "";

function choose(name, value) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

function followAddress(show) {
  show();
  ["pageshow", "popstate"].forEach((event) => addEventListener(event, show));
}

function showLanguage() {
  const buttons = [...document.querySelectorAll(".languages button")];
  const language = (buttons.find((it) => it.value === chosen("language")) ?? buttons[0])?.value;
  buttons.forEach((it) => it.setAttribute("aria-pressed", it.value === language));
  document.querySelectorAll("[data-language]").forEach((it) => (it.hidden = it.dataset.language !== language));
}

for (const group of document.querySelectorAll(".languages")) {
  group.hidden = false;
  group.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    // The examples further up change their height, which must not move this one.
    const top = group.getBoundingClientRect().top;
    choose("language", target.value);
    showLanguage();
    scrollBy(0, group.getBoundingClientRect().top - top);
  });
}
followAddress(showLanguage);

for (const snippet of document.querySelectorAll(".snippet")) {
  const code = snippet.querySelector("code");
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy", ariaLive: "polite" });
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served without HTTPS may not write to the clipboard.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: copy it now";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  });
  snippet.prepend(button);
}
