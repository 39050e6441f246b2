// Choosing a game: the chips, the form and the address. The game under way stays until another has opened.

import { addressOf } from "./address.js";
import { byId, make, showError } from "./dom.js";
import { Refused } from "./engine.js";
import { bowling, listLook, type Look, looks } from "./games.js";
import { Match, type Setup } from "./match.js";
import { matchUnderWay, remark, showMatch } from "./play.js";

const picker = byId("games", HTMLElement);
const positionField = byId("position", HTMLInputElement);
const misereField = byId("misere", HTMLInputElement);
const engineFirstField = byId("engine-first", HTMLInputElement);

const otherNames: Partial<Record<string, string>> = { bowling: "kayles", wythoff: "queen" };
let shownLook = bowling;
let latestOpening = 0;

function showSetup({ look, misere }: Setup, libraryRule: string): void {
  shownLook = look;
  for (const button of picker.children) button.ariaPressed = String(button.textContent === look.title);
  const rule = look.rule || (libraryRule && `${libraryRule}.`);
  const texts = {
    title: look.title,
    rule: `${rule} Whoever makes the last move ${misere ? "loses" : "wins"}.`,
    legend: look.legend,
    "position-help": look.positionHelp,
  };
  for (const [id, text] of Object.entries(texts)) byId(id, HTMLElement).textContent = text;
  misereField.checked = misere;
}

async function open(setup: Setup, moves: string[], step: boolean): Promise<void> {
  const opening = ++latestOpening;
  const view = byId("play", HTMLElement);
  for (const field of [picker, positionField]) showError(field, "");
  view.ariaBusy = "true";
  try {
    const match = await Match.open(setup, moves);
    if (opening !== latestOpening) return;
    showSetup(setup, match.first.rule);
    showMatch(match, { step });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (opening !== latestOpening) return;
    const isAboutPosition = error.field === "position";
    showError(isAboutPosition ? positionField : picker, error.message);
    const match = matchUnderWay();
    showSetup(match?.setup ?? setup, match?.first.rule ?? "");
    view.ariaBusy = "false";
    if (match) remark("");
    else byId("status", HTMLElement).textContent = isAboutPosition ? "Mend the position to start a game." : "";
  }
}

function startNew(look: Look, start: string): void {
  void open({ look, start, misere: misereField.checked, engineFirst: engineFirstField.checked }, [], true);
}

for (const look of looks) {
  picker.appendChild(make("button", "chip", look.title)).onclick = () => {
    positionField.value = look.start;
    startNew(look, look.start);
  };
}

byId("setup", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  startNew(shownLook, positionField.value);
};

misereField.onchange = () => {
  const match = matchUnderWay();
  if (match) void open({ ...match.setup, misere: misereField.checked }, match.spelledMoves, false);
};

byId("first", HTMLElement).onchange = () => {
  const match = matchUnderWay();
  if (match?.youHaveMoved) remark("that holds from the next new game on");
  else if (match) void open({ ...match.setup, engineFirst: engineFirstField.checked }, [], false);
};

export function openPlay(fields: URLSearchParams): void {
  const match = matchUnderWay();
  if (match && addressOf("play", match.fields) === addressOf("play", [...fields])) return;
  const game = fields.get("game") ?? bowling.game;
  const name = game.toLowerCase();
  const named = looks.find((each) => each.game === name || each.game === otherNames[name]);
  const look = named && !fields.has("listed") ? named : listLook(game);
  const setup = {
    look,
    start: fields.get("position") ?? look.start,
    misere: fields.get("misere") === "1",
    engineFirst: fields.get("turn") === "engine",
  };
  positionField.value = setup.start;
  byId(setup.engineFirst ? "engine-first" : "you-first", HTMLInputElement).checked = true;
  void open(setup, fields.getAll("move"), false);
}
