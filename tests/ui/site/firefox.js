// Plays at the site in a frame, and tells the host how it went. test_firefox.py says why.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);
const tell = (text) => fetch(`told/${encodeURIComponent(text)}`);

async function waitFor(selector) {
  while (!find(selector)) await new Promise((done) => setTimeout(done, 100));
  return find(selector);
}

async function press(selector) {
  (await waitFor(selector)).dispatchEvent(new frame.contentWindow.MouseEvent("click", { bubbles: true }));
}

async function hint() {
  frame.contentDocument.body.dispatchEvent(new KeyboardEvent("keydown", { key: "h", bubbles: true }));
  await waitFor(".hints li");
}

async function play() {
  await press(".cover[data-game=floriferous]");
  await press("dialog footer .primary");
  await waitFor(".table[data-version='0']");
  await tell("started");

  // The hint goes on for seconds, so the move comes during its search.
  await hint();
  await press(".board .lit");
  await waitFor(".table[data-version='2'][data-waits-for=person]");
  await tell("moved during a search");

  while ((await fetch("is-up")).ok) await new Promise((done) => setTimeout(done, 100));
  await new Promise((done) => {
    frame.onload = done;
    frame.contentWindow.location.reload();
  });
  await waitFor(".table[data-version='2']");
  await hint();
  await tell(`went on without the host ${find(".banner")?.textContent ?? ""}`.trim());
}

play().catch((error) => tell(`${error}`));
