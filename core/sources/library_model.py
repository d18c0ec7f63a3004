"""Any text model that transformers runs, with our attention in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import torch
from torch import Tensor

from ..errors import InputError, require_seed, require_whole_number
from ..model.config import MAX_TOKENS, NO_INTERVENTION, Config, Intervention
from ..model.embedding import sentence_numbers
from ..model.trace import DecoderTrace, LayerTrace, LibraryLayer, Trace
from ..text.piece_tokenizer import PieceTokenizer
from ..text.tokenizer import Words
from . import library, sampling
from .designs import Guess
from .library_attention import Recorder
from .model import Model, Provenance


class LibraryModel(Model):
    tokenizer: PieceTokenizer

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.provenance = name, Provenance(seed=0, is_pretrained=True)
        self.network, self.guess = library.read_network(folder, name)
        is_pair = self.network.config.is_encoder_decoder
        self._stack = self.network.get_encoder() if is_pair else self.network.base_model
        # Only a stack that normalises before each step needs one more norm at its top.
        *_, last = (part for part in self._stack.children() if any(True for _ in part.parameters()))
        self._final_norm = last if "Norm" in type(last).__name__ else None
        shape = library.shape_of(self.network.config)
        self._shape = replace(shape, layer_norm="pre" if self._final_norm else "post")
        self.tokenizer = library.read_tokenizer(folder, name, shape, len(self._table))
        self._require_our_attention()

    @property
    def config(self) -> Config:
        return self._shape

    @property
    def why_no_insides(self) -> str:
        return f"{self.name} shows us its attention, but not the other steps of its layers."

    @property
    def why_no_parse(self) -> str:
        return f"No parser has been trained for {self.name}, so it cannot parse."

    def batch_arcs(self, sentences: Sequence[Words], intervention: Intervention) -> Tensor:
        raise InputError(self.why_no_parse)

    def vocabulary_table(self) -> tuple[Sequence[str], Tensor]:
        return self.tokenizer.names, self._table

    @torch.no_grad()
    def trace(
        self, text: str, intervention: Intervention | None = None, target: str | None = None
    ) -> Trace:
        """An intervention reaches the encoder of a translation model, and not its decoder."""
        (pieces, ids), recorder = self.read(text), self._recorder(intervention)
        states = self._stack(**self._inputs(ids), recorder=recorder, output_hidden_states=True)
        layers = tuple(
            LibraryLayer(before, heads, after)
            for heads, (before, after) in zip(
                recorder.calls, pairwise(states.hidden_states), strict=True
            )
        )
        embeddings = self._table[ids][None]
        is_added = self.config.causal and self.config.positions == "learned"
        positions = (layers[0].input - embeddings)[0] * is_added
        return Trace(
            embeddings,
            positions,
            cast(tuple[LayerTrace, ...], layers),
            states.last_hidden_state,
            tuple(piece.text for piece in pieces),
            None if target is None else self._decode(states.last_hidden_state, target),
        )

    @torch.no_grad()
    def logits(self, text: str, intervention: Intervention = NO_INTERVENTION) -> dict[int, Tensor]:
        self.require_guess(*Guess)
        _, ids = self.read(text)
        inputs = self._inputs(ids) | {"recorder": self._recorder(intervention)}
        if self.guess is Guess.BLANK:
            logits = self.network(**inputs).logits[0]
            return {place: logits[place] for place in self.tokenizer.blanks_in(ids)}
        if self.guess is Guess.NEXT:
            return {len(ids): self.network(**inputs, logits_to_keep=1).logits[0, -1]}
        encoded = self._stack(**inputs)
        return {
            0: self.network(encoder_outputs=encoded, decoder_input_ids=self._start).logits[0, -1]
        }

    @torch.no_grad()
    def logits_by_layer(self, trace: Trace) -> Tensor:
        """(layer, vocabulary): the next token, read off each layer as if it were the last."""
        lower = torch.cat(
            [layer.output[:, -1] for layer in trace.layers[:-1]] or [trace.output[:0, -1]]
        )
        normed = self._final_norm(lower) if self._final_norm else lower
        logits: Tensor = self.network.get_output_embeddings()(
            torch.cat([normed, trace.output[:, -1]])
        )
        return logits

    @torch.no_grad()
    def generate(
        self, text: str, max_tokens: int = 20, temperature: float = 0.0, seed: int = 0
    ) -> str:
        self.require_guess(Guess.NEXT, Guess.TRANSLATION)
        require_seed(seed)
        _, ids = self.read(text)
        room = self.config.max_length - (len(ids) if self.guess is Guess.NEXT else 1)
        require_whole_number("max_tokens", max_tokens, 1, min(room, 8 * MAX_TOKENS))
        # After the first step, it reads one token and finds the others' keys and values cached.
        fixed, name, latest = {"logits_to_keep": 1}, "input_ids", ids[None]
        if self.guess is Guess.TRANSLATION:
            fixed, name, latest = (
                {"encoder_outputs": self._stack(ids[None])},
                "decoder_input_ids",
                self._start,
            )
        written, cache = list[int](), None
        for step in range(max_tokens):
            result = self.network(**fixed, **{name: latest}, cache=cache, use_cache=True)
            token = sampling.drawn(sampling.chances(result.logits[0, -1], temperature), seed, step)
            if self.ends_text(token):
                break
            written.append(token)
            latest, cache = torch.tensor([[token]]), result.cache
        return self.tokenizer.added_by(written, ids.tolist() if self.guess is Guess.NEXT else [])

    def ends_text(self, token: int) -> bool:
        ends = self.network.config.eos_token_id
        return token in (ends if isinstance(ends, list) else [ends])

    @property
    def _table(self) -> Tensor:
        table: Tensor = self.network.get_input_embeddings().weight
        return table

    @property
    def _start(self) -> Tensor:
        return torch.tensor([[self.network.config.decoder_start_token_id]])

    def _inputs(self, ids: Tensor) -> dict[str, Any]:
        inputs: dict[str, Any] = {"input_ids": ids[None]}
        if getattr(self.network.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = sentence_numbers(ids[None], self.tokenizer.separator)
        return inputs | ({"use_cache": False} if self.config.causal else {})

    def _recorder(self, intervention: Intervention | None) -> Recorder:
        change = intervention or NO_INTERVENTION
        change.applied_to(self.config)  # it refuses a head that is not there
        if not (
            change.layer_norm and change.residuals and change.feed_forward and change.positions
        ):
            raise InputError(
                f"Only the attention of {self.name} can be changed: its heads, mask and divisor."
            )
        return Recorder(change)

    def _decode(self, encoded: Tensor, target: str) -> DecoderTrace:
        self.require_guess(Guess.TRANSLATION)
        (pieces, ids), recorder = self.read(target), Recorder()
        states = self.network.get_decoder()(
            input_ids=torch.cat([self._start, ids[None, :-1]], dim=1),
            encoder_hidden_states=encoded,
            recorder=recorder,
            output_hidden_states=True,
            use_cache=False,
        )
        calls = zip(
            recorder.calls[::2], recorder.calls[1::2], pairwise(states.hidden_states), strict=True
        )
        layers = tuple(
            LibraryLayer(before, own, after, cross) for own, cross, (before, after) in calls
        )
        tokens = self.tokenizer.names[int(self._start)] or "<start>", *(p.text for p in pieces[:-1])
        return DecoderTrace(layers, states.last_hidden_state, tokens)

    @torch.no_grad()
    def _require_our_attention(self) -> None:
        recorder = Recorder()
        try:
            self._stack(input_ids=torch.zeros(1, 2, dtype=torch.long), recorder=recorder)
        except (TypeError, ValueError, RuntimeError, AttributeError) as error:
            raise library.cannot_run(self.name) from error
        if len(recorder.calls) != self.config.layers:
            raise library.cannot_run(self.name)
