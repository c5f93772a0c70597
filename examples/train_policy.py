"""Train a policy by self-play with PPO, for any game. It needs the `rl` extra and PyTorch.

    python examples/train_policy.py --game four-handed --minutes 20 --output policy.pt
    python -m euchre duel examples.train_policy:Policy=policy.pt heuristic

One network plays every seat. Each hand is scored by itself, so the policy plays for points.
"""

import argparse
import os
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from euchre import Action, EuchreError, Variant, View, rl
from euchre.arena import duel
from euchre.bots import HeuristicBot
from euchre.cli import add_game_flags, chosen_variant

GAMES, STEPS = 256, 48  # Played side by side between updates: about 500 hands.
MINIBATCHES, WIDTH = 8, 256
LAMBDA, CLIP = 0.7, 0.2
RATE, EXPLORATION = 0.002, 0.12  # Both fall to nothing as the time runs out.


def network(inputs: int, outputs: int) -> nn.Sequential:
    last = nn.Linear(WIDTH, outputs)
    nn.init.zeros_(last.weight)  # To begin with, every legal action is as likely as any other.
    return nn.Sequential(
        nn.Linear(inputs, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), last
    )


def log_chances(actor: nn.Module, seen: Tensor, mask: Tensor) -> Tensor:
    return torch.log_softmax(actor(seen).masked_fill(~mask, -1e9), dim=-1)


def load(path: str | Path) -> dict[str, Any]:
    """`weights_only` reads tensors and plain values, and runs no code from the file."""
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
    except OSError as error:
        raise EuchreError(f"cannot read {path}: {error.strerror}") from None
    except Exception:
        saved = None
    if not (isinstance(saved, dict) and {"game", "actor"} <= saved.keys()):
        raise EuchreError(f"{path} is not a policy that this script saved")
    return saved


class Policy:
    """A bot that takes the likeliest action of a saved policy, or of these weights."""

    def __init__(self, path: str | Path = "policy.pt", *, saved: dict[str, Any] | None = None):
        saved = saved or load(path)
        self.game, self.encoding = saved["game"], None
        # NumPy is quicker for one view at a time, and can be sent to a duel's workers.
        self.layers = [weights.cpu().numpy() for weights in saved["actor"].values()]

    def __call__(self, view: View, rng: Random) -> Action:
        if self.encoding is None or self.encoding.variant != view.variant:
            self.encoding = self.encoding_for(view.variant)
        values = self.encoding.observation(view)
        *hidden, last = zip(self.layers[::2], self.layers[1::2], strict=True)
        for weights, bias in hidden:
            values = np.maximum(weights @ values + bias, 0)
        scores = last[0] @ values + last[1]
        best = np.where(self.encoding.mask(view), scores, -np.inf).argmax()
        return self.encoding.action(view, best)

    def encoding_for(self, variant: Variant) -> rl.Encoding:
        encoding = rl.Encoding(variant)
        sizes = encoding.observation_space.shape, encoding.action_space.n
        fits = sizes == (self.layers[0].shape[1:], len(self.layers[-1]))
        if not (fits and self.game.startswith(f"{type(variant).__name__}(")):
            raise EuchreError(f"this policy was trained for other rules: {self.game}")
        return encoding


class Decisions(NamedTuple):
    seen: Tensor
    hands: Tensor  # Everyone's cards, which only the critic is shown.
    mask: Tensor
    action: Tensor
    log_chance: Tensor
    value: Tensor


class Trainer:
    def __init__(self, variant: Variant, seed: int) -> None:
        torch.manual_seed(seed)
        self.device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self.variant, self.tables = variant, rl.VectorEnv(variant, num_envs=GAMES)
        self.seen, self.info = self.tables.reset(seed=seed)
        features, cards = self.seen.shape[1], self.tables.hands().shape[1]
        self.actor = network(features, self.info["action_mask"].shape[1]).to(self.device)
        self.critic = network(features + cards, 1).to(self.device)
        weights = [*self.actor.parameters(), *self.critic.parameters()]
        self.optimizer = torch.optim.Adam(weights, RATE, fused=True)
        self.hands = 0

    def value(self, seen: Tensor, hands: Tensor) -> Tensor:
        return self.critic(torch.cat([seen, hands], dim=1)).squeeze(1)

    @torch.no_grad()
    def play(self) -> tuple[Decisions, Tensor]:
        """Some decisions, each with its advantage: how much better it went than the critic said."""
        made, steps = [], []
        for _ in range(STEPS):
            mask, seats = self.info["action_mask"].astype(bool), self.info["seat"]
            games = np.flatnonzero(mask.sum(axis=1) > 1)  # A forced move teaches nothing.
            arrays = self.seen, self.tables.hands(), mask
            seen, hands, legal = (torch.from_numpy(a[games]).to(self.device) for a in arrays)
            chances = log_chances(self.actor, seen, legal)
            action = torch.multinomial(chances.exp(), 1)
            chance, value = chances.gather(1, action).squeeze(1), self.value(seen, hands)
            made.append(Decisions(seen, hands, legal, action, chance, value))

            actions = mask.argmax(axis=1)
            actions[games] = action.squeeze(1).cpu().numpy()
            self.seen, _, _, _, self.info = self.tables.step(actions)
            over, rewards = self.info["hand_over"], self.info["rewards"]
            steps.append((games, seats[games], value.cpu().numpy(), over, rewards))
            self.hands += int(over.sum())

        # Work backwards. By game and seat, `ahead` is what the next decision or the end of the
        # hand is worth, and is unknown (NaN) where play stopped before either.
        ahead, gains = np.full_like(self.info["rewards"], np.nan), []
        for games, seats, values, over, rewards in reversed(steps):
            ahead[over] = rewards[over]
            gains.append(gain := ahead[games, seats] - values)
            ahead[games, seats] = values + LAMBDA * np.nan_to_num(gain)
        advantage = torch.from_numpy(np.concatenate(gains[::-1])).to(self.device)
        return Decisions(*map(torch.cat, zip(*made, strict=True))), advantage

    def learn(self, decisions: Decisions, advantage: Tensor, time_left: float) -> None:
        self.optimizer.param_groups[0]["lr"] = RATE * time_left
        known = advantage.isfinite().nonzero().squeeze(1)
        spread = advantage[known].std() + 1e-6
        for rows in known[torch.randperm(len(known))].chunk(MINIBATCHES):
            batch, gain = Decisions(*(column[rows] for column in decisions)), advantage[rows]
            chances = log_chances(self.actor, batch.seen, batch.mask)
            ratio = (chances.gather(1, batch.action).squeeze(1) - batch.log_chance).exp()
            better = torch.min(ratio * gain, ratio.clamp(1 - CLIP, 1 + CLIP) * gain).mean() / spread
            # A pull towards even odds. Unlike an entropy bonus it does not fade as an action gets
            # rare, so going alone is still tried once the cards are played well enough for it.
            evenness = ((chances * batch.mask).sum(dim=1) / batch.mask.sum(dim=1)).mean()
            error = (self.value(batch.seen, batch.hands) - batch.value - gain).square().mean()
            self.optimizer.zero_grad()
            (error - better - EXPLORATION * time_left * evenness).backward()
            self.optimizer.step()

    def parts(self) -> dict[str, Any]:
        return {"actor": self.actor, "critic": self.critic, "optimizer": self.optimizer}


def train(variant: Variant, args: argparse.Namespace) -> None:
    saved = load(args.output) if args.resume else {"game": repr(variant), "curve": []}
    if saved["game"] != repr(variant):
        raise EuchreError(f"{args.output} was trained for other rules: {saved['game']}")
    spent, hands, *_ = saved["curve"][-1] if saved["curve"] else (0.0, 0)
    if spent >= args.minutes:
        raise EuchreError(f"{args.output} has had {spent:.3g} minutes: give more with --minutes")
    trainer = Trainer(variant, getattr(args, "seed", 0) + hands)  # Fresh deals after a break.
    trainer.hands = hands
    for name, part in trainer.parts().items():
        if args.resume:
            part.load_state_dict(saved[name])
    began = time.monotonic() - 60 * spent

    while spent < args.minutes:
        report_at = min(spent + args.minutes / args.reports, args.minutes)
        while spent < report_at:
            trainer.learn(*trainer.play(), time_left=1 - spent / args.minutes)
            spent = (time.monotonic() - began) / 60
        saved |= {name: part.state_dict() for name, part in trainer.parts().items()}
        result = duel(variant, Policy(saved=saved), HeuristicBot(), hands=args.duel, seed=1)
        saved["curve"].append((spent, trainer.hands, result.points_per_hand, *result.interval))
        torch.save(saved, partial := f"{args.output}.part")
        os.replace(partial, args.output)  # So that Ctrl-C cannot leave half a file.
        print(
            f"{spent:.1f} min, {trainer.hands:,} hands. Against HeuristicBot: {result}", flush=True
        )


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Train a policy by self-play with PPO.")
    add_game_flags(parser)
    parser.add_argument("--minutes", type=float, default=20, help="in all (default: 20)")
    parser.add_argument("--output", type=Path, default=Path("policy.pt"), metavar="FILE")
    parser.add_argument("--resume", action="store_true", help="go on training the output")
    parser.add_argument("--reports", type=int, default=10, help="how often to duel and save")
    parser.add_argument("--duel", type=int, default=500, metavar="N", help="deals in each duel")
    args = parser.parse_args(argv)
    if not (args.minutes > 0 and args.reports > 0 and args.duel > 1):
        parser.error("--minutes and --reports must be above 0, and --duel above 1")
    if not args.output.parent.is_dir():
        parser.error(f"there is no folder {args.output.parent}")
    if args.output.exists() and not args.resume:
        parser.error(f"{args.output} already exists: add --resume, or choose another --output")
    try:
        train(chosen_variant(args), args)
    except EuchreError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Add --resume to go on from the last report.\n")


if __name__ == "__main__":
    main()
