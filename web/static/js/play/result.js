import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { offerView } from "../live.js";
import { go } from "../router.js";
import { state } from "../state.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { numeral } from "../words.js";

/** @param {View} view */
export function drawResult(view) {
  if (!view.result) return null;
  const { status, reason, score } = view.result;
  return h(
    "section.result.felt",
    { class: status },
    icon(status === "won" ? "cup" : "flag"),
    h("h2", null, view.prompt.title),
    h("p", null, reason),
    score != null && h("p.score", null, h("span", null, "Score "), numeral(score)),
    view.achievements.map(({ label }) => h("p.earned", null, icon("star"), label)),
  );
}

/** @param {View} view */
export function playAgainButton(view) {
  return button("Play again", () => startPlay(view.game, view.sample_box), { class: "primary", icon: "play" });
}

/** @param {string} game @param {boolean} sample */
export async function startPlay(game, sample) {
  if (state.sending) return;
  await attempt(async () => {
    offerView(await api("POST", "plays", { game, sample_box: sample }));
    go("play");
  });
}
