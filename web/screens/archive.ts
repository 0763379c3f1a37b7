// The screens about finished games, which are fetched together.

export { ChallengeScreen } from "./challenge/challenge";
export { DailyScreen } from "./daily/daily";
export { FileScreen } from "./files/open-record";
export { ProfileScreen } from "./profile/profile";
export { GameScreen } from "./replay/replay";
