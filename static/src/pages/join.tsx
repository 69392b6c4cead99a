/** The attendee's page, made for a phone on bad Wi-Fi. */
import { computed } from "@preact/signals";
import { render } from "preact";
import { arrive } from "../state/room/attendee.ts";
import { exploring } from "../state/room/drafts.ts";
import { ending, keys, poll, room, round, selfPaced } from "../state/room/session.ts";
import { onDemand } from "../ui/panel.tsx";
import { Header } from "../views/header/header.tsx";
import { Offline } from "../views/room/controls.tsx";
import { Farewell, JoinForm } from "../views/room/join-form.tsx";
import { DropPhone } from "../views/room/drop-phone.tsx";
import { PollPhone } from "../views/room/poll-phone.tsx";
import { Whereabouts } from "../views/room/whereabouts.tsx";

const Lab = onDemand(async () => (await import("./join-lab.tsx")).AttendeeLab);
const Homework = onDemand(async () => (await import("./join-lab.tsx")).Homework);
const ChallengePhone = onDemand(async () =>
  (await import("../views/room/challenge-phone.tsx")).ChallengePhone
);
const nickname = computed(() => room.value?.you.member?.name);

function Following() {
  const activity = exploring.value ? "explore" : round.value!.activity;
  return (
    <>
      <Whereabouts />
      {poll.value && <PollPhone poll={poll.value} />}
      {activity === "explore" ? <Lab /> : activity === "drop" ? <DropPhone /> : <ChallengePhone />}
    </>
  );
}

function Attending() {
  return (
    <div class="in-room attending">
      <Header>
        <bdi class="nickname">{nickname.value}</bdi>
      </Header>
      <Offline />
      {selfPaced.value ? <Homework /> : <Following />}
    </div>
  );
}

function Outside() {
  if (ending.value) return <Farewell ending={ending.value} />;
  return keys.value
    ? (
      <main class="room-entry">
        <p class="quiet">Joining…</p>
      </main>
    )
    : <JoinForm />;
}

function Join() {
  if (round.value) return <Attending />;
  return (
    <>
      <Header />
      <Offline />
      <Outside />
    </>
  );
}

arrive();
render(<Join />, document.getElementById("page")!);
