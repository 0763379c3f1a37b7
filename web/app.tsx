// The page's start, and which screen each address shows.

import "./ui/theme.css";
import "./ui/base.css";
import { effect, signal, untracked } from "@preact/signals";
import { type FunctionComponent, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Host, host, setHost } from "./host/host";
import { CUT_INVITATION, INVITATION_PATH } from "./model/invitation";
import { linkIn } from "./model/pasted";
import { currentPath, urlOf } from "./platform/address";
import { loadLanguage } from "./platform/language";
import { bodyLoaded, isBrowserTooOld, keepNoticeIn, showNotice, stylesLoaded } from "./platform/start-up";
import type * as Archive from "./screens/archive";
import { Home } from "./screens/home/home";
import { Missing } from "./screens/missing/missing";
import { Queue } from "./screens/queue/queue";
import { TableScreen } from "./screens/table/table";
import { mendPlayers } from "./settings/players";
import { settings } from "./settings/settings";
import { followBack } from "./setup/backs";
import { keepPlayersInCookie } from "./setup/player-cookie";
import { seekOnAfterReload } from "./setup/quick-match";
import { languageFor } from "./text/languages";
import { language } from "./text/text";
import { Dialogs, lazily, route, show, useAnswer } from "./ui";
import { guardTaps } from "./ui/taps";

type Screen = FunctionComponent<{ id: string }>;

/** A screen about finished games. Those are fetched when first wanted, to keep the first visit light. */
function archived(name: keyof typeof Archive): Screen {
  return ({ id }) => {
    const { answer, error } = useAnswer(() => lazily(import("./screens/archive")));
    const Loaded = answer?.[name];
    return error ? <Missing id={error.code} /> : Loaded ? <Loaded id={id} /> : <main />;
  };
}

const InvitedHome = archived("InvitedHome");

/** A screen that is of use only if the host can do this. */
function needing(ability: "canMakeTables" | "canTakeIn", Wanted: Screen): Screen {
  return (props) => (host[ability] ? <Wanted {...props} /> : <InvitedHome {...props} />);
}

/** The first group of an address is its screen's `id`. */
const SCREENS: [RegExp, Screen][] = [
  [/^\/$/, needing("canMakeTables", Home)],
  [/^\/queue$/, () => (host.canPairStrangers ? <Queue /> : <Missing />)],
  [INVITATION_PATH, TableScreen],
  [new RegExp(`^${CUT_INVITATION}$`), () => <Missing id="cut_invitation" />],
  [/^\/t\/([\w-]+)\/?$/, TableScreen],
  [/^\/players$/, archived("ProfileScreen")],
  [/^\/g\/([\w-]+)$/, archived("GameScreen")],
  [/^\/replay$/, needing("canTakeIn", archived("FileScreen"))],
  [/^\/c\/([\w-]+)$/, needing("canMakeTables", archived("ChallengeScreen"))],
  [/^\/today$/, needing("canMakeTables", archived("DailyScreen"))],
];

export function App() {
  const { count, path, failure } = route.value;
  const [pattern, Screen] = SCREENS.find(([pattern]) => !failure && pattern.test(path)) ?? [null, Missing];
  useLayoutEffect(() => scrollTo(0, 0), [count]);
  return (
    <>
      <Screen key={count} id={pattern?.exec(path)?.[1] ?? failure} />
      <Dialogs />
    </>
  );
}

/**
 * An app may have taken a bracket, a full stop or the next word for a part of the link. A path that goes
 * on below its id is another screen's, and is left alone.
 */
function mendAddress() {
  const opened = currentPath();
  if (INVITATION_PATH.test(opened)) return history.replaceState(history.state, "", urlOf(opened));
  const path = linkIn(opened)?.path.replace(/#$/, "");
  if (path && path !== opened && !/^\/\w+\/\w+\/\w/.test(opened)) {
    history.replaceState(history.state, "", urlOf(path + location.hash));
  }
}

function followLook() {
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  const isDark = signal(darkness.matches);
  darkness.addEventListener("change", () => (isDark.value = darkness.matches));
  effect(() => {
    const { dataset } = document.documentElement;
    dataset.theme = settings.theme === "auto" && isDark.value ? "dark" : settings.theme;
    dataset.deck = settings.fourColours ? "four" : "two";
    dataset.motion = settings.lessMotion ? "less" : "auto";
  });
}

/** For a choice in another tab. If its texts don't come, this one stays as it is. */
function followLanguage() {
  effect(() => {
    const code = languageFor(settings.language);
    if (code !== untracked(language)) loadLanguage(code).catch(() => {});
  });
}

/** @param recalled Resolves once the stored settings are in, where that takes time. */
export async function start(chosenHost: Host, Page: FunctionComponent, recalled?: Promise<void>) {
  setHost(chosenHost);
  mendAddress();
  await Promise.all([bodyLoaded(), recalled]);
  const code = languageFor(settings.language);
  keepNoticeIn(code);
  if (isBrowserTooOld()) return showNotice("old");
  followLook();
  try {
    await Promise.all([loadLanguage(code), stylesLoaded(), keepPlayersInCookie()]);
  } catch {
    return showNotice("failed");
  }
  followLanguage();
  effect(mendPlayers);
  guardTaps();
  seekOnAfterReload();
  show();
  effect(followBack);
  document.body.replaceChildren();
  render(<Page />, document.body);
}
