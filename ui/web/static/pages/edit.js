/** Edits the position of a followed table. */

import { get, post } from "../lib/api.js";
import { complain, inform, masthead, recalled, remember } from "../lib/chrome.js";
import { button, fill, html } from "../lib/dom.js";
import { openStage } from "../lib/stage.js";
import { catchUp, isStale, MOVED_ON, watchGame } from "../lib/stale.js";
import { Draft } from "../panels/draft.js";
import { Editor } from "../panels/editor.js";
import { againstBots, askToBranch } from "../panels/seats.js";

/** @import {Game} from "../lib/types.js" */

const OUTDATED = `${MOVED_ON} Changes that you had not saved were for the earlier position, and are gone.`;
const ADVICE =
  "Tap anything with a dashed outline to change it. A wrong move or roll is better corrected in the game's log, which also mends what followed from it.";

/** @param {HTMLElement} root @param {AbortSignal} signal @param {string} id */
export async function editPage(root, signal, id) {
  const { game, stage } = await openStage(id, signal);
  const { form, draft: fresh, version } = await get(`games/${id}/editor`, signal);
  if (version !== game.version) return catchUp();
  const kept = recalled("draft");
  const isKept = kept?.id === id && kept.version === version;
  const draft = new Draft(isKept ? kept.fields : fresh, game.frame.position);
  const editor = new Editor(stage, draft, form);
  const forget = () => remember("draft", "null");

  function outdated() {
    const news = recalled("draft")?.id === id ? OUTDATED : MOVED_ON;
    forget();
    catchUp(news);
  }

  /** @param {string} action */
  const send = (action) =>
    post(`games/${id}/${action}`, { version, position: draft.fields }, signal).catch((error) =>
      isStale(error) ? outdated() : complain(error),
    );

  /** @param {boolean} toPlay */
  async function save(toPlay) {
    /** @type {Game | undefined} */
    const saved = await send("edit");
    if (!saved) return;
    forget();
    location.hash = `#/play/${id}`;
    const end = saved.log.flatMap((turn) => turn.moves).length;
    const ask = () => askToBranch(saved, end, againstBots(saved, saved.viewer ?? 0));
    if (toPlay) addEventListener("hashchange", ask, { once: true });
  }

  /** @param {boolean} isPossible */
  const actions = (isPossible) => [
    button("Save and follow", () => save(false), { class: "primary", disabled: !isPossible }),
    button("Play it against bots", () => save(true), { disabled: !isPossible }),
  ];
  const check = () => editor.check(() => send("preview"), actions, html("p", { class: "aside" }, ADVICE));

  draft.onChange = () => {
    remember("draft", JSON.stringify({ id, version, fields: draft.fields }));
    check();
  };
  if (kept?.id === id && !isKept) {
    forget();
    inform(OUTDATED);
  }
  watchGame(() => game, outdated, signal);
  masthead(game.title, html("a", { href: `#/play/${id}`, onclick: forget }, "Leave without saving"));
  fill(root, editor.element);
  await check();
}
