"""A model with its network in torch."""

from dataclasses import dataclass

from safetensors.torch import load_file
from tokenizers import Tokenizer

from kb.schema import Schema
from stages.extraction.config import Inventory, ModelConfig
from stages.extraction.extractor import Extractor
from stages.extraction.model import WEIGHTS, Model, marks_of
from stages.extraction.network import Network
from stages.extraction.quantization import dequantized
from stages.extraction.torch_runtime import TorchRuntime


@dataclass
class TorchModel:
    """All that a model folder holds, in memory and at full precision."""

    network: Network
    config: ModelConfig
    schema: Schema
    tokenizer: Tokenizer

    @classmethod
    def load(cls, model: Model, device: str) -> "TorchModel":
        network = Network(model.config, model.inventory)
        network.load_state_dict(dequantized(load_file(model.folder / WEIGHTS)))
        return cls(network.to(device), model.config, model.schema, model.tokenizer)

    def runtime(self) -> TorchRuntime:
        return TorchRuntime(self.network, marks_of(self.tokenizer, self.config))

    def extractor(self) -> Extractor:
        self.network.eval()
        return Extractor(self.runtime(), self.tokenizer, self.config.architecture, Inventory(self.schema))
