"""Gradients and training steps, in eager mode with PyTorch's fused kernels and optimisers."""

from itertools import cycle

import torch
from torch.nn import functional

from trees import flatten, map_arrays


def constants(tree):
    return map_arrays(lambda x: torch.tensor(x, dtype=torch.int64 if x.dtype.kind == "i" else None), tree)


def variables(tree):
    return map_arrays(lambda x: torch.tensor(x, requires_grad=True), tree)


def pullback(f, operands, dy):
    operands, dy = variables(operands), constants(dy)
    return lambda: torch.autograd.grad(f(*operands), operands, dy)


def gelu(x):
    return functional.gelu(x, approximate="tanh")


def layer_norm(x, gain, bias):
    return functional.layer_norm(x, gain.shape, gain, bias)


def gelu_gradient(operands, dy):
    return pullback(gelu, operands, dy)


def layer_norm_gradient(operands, dy):
    return pullback(layer_norm, operands, dy)


def gaussian_process(logs, distances, y):
    distances, y = constants([distances, y[:, None]])
    identity = torch.eye(len(y), dtype=y.dtype)

    def likelihood(scale, signal, noise):
        covariance = torch.exp(signal - distances * (0.5 * torch.exp(-2 * scale)))
        root = torch.linalg.cholesky(covariance + noise.exp() * identity)
        whitened = torch.linalg.solve_triangular(root, y, upper=False)
        return -0.5 * whitened.square().sum() - root.diagonal().log().sum()

    return pullback(likelihood, logs, None)


def affine(x, weight, bias):
    return torch.addmm(bias, x, weight)


def training_step(model, optimiser, batches, loss_of):
    batches = cycle(constants(batches))

    def call():
        loss = loss_of(**next(batches))
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        return [loss, model]

    return call


def transformer(params, batches, heads, rate, decay):
    model = variables(params)

    def loss_of(tokens, labels):
        x = (functional.embedding(tokens, model["embedding"]) + model["positions"]).flatten(end_dim=1)
        for block in model["blocks"]:
            qkv = layer_norm(x, **block["attentionNorm"]) @ block["qkv"]
            by_head = qkv.view(*tokens.shape, 3, heads, -1).permute(2, 0, 3, 1, 4)
            attended = functional.scaled_dot_product_attention(*by_head, is_causal=True)
            x = x + affine(attended.transpose(1, 2).reshape_as(x), **block["project"])
            hidden = gelu(affine(layer_norm(x, **block["mlpNorm"]), **block["expand"]))
            x = x + affine(hidden, **block["contract"])
        logits = functional.linear(layer_norm(x, **model["finalNorm"]), model["embedding"])
        return functional.cross_entropy(logits, labels.view(-1))

    groups = [
        {"params": [x for x in flatten(model) if x.ndim == rank], "weight_decay": amount}
        for rank, amount in ((1, 0), (2, decay))
    ]
    return training_step(model, torch.optim.AdamW(groups, lr=rate, fused=True), batches, loss_of)


def word2vec(params, batches, signs, rate, epsilon):
    model, signs = variables(params), constants(signs)

    def loss_of(word, context):
        words = functional.embedding(word, model["words"], sparse=True)
        contexts = functional.embedding(context, model["contexts"], sparse=True)
        affinity = (contexts * words.unsqueeze(1)).sum(-1)
        return -functional.logsigmoid(affinity * signs).sum(1).mean()

    return training_step(model, torch.optim.SparseAdam(flatten(model), lr=rate, eps=epsilon), batches, loss_of)


def sum_bags(table, offsets, ids, **options):
    return functional.embedding_bag(ids, table, offsets, mode="sum", include_last_offset=True, **options)


def clicks(params, batches, rate):
    model = variables(params)

    def loss_of(offsets, ids, weights, clicked):
        bags = sum_bags(model["table"], offsets, ids, per_sample_weights=weights, sparse=True)
        hidden = affine(bags.view(len(clicked), -1), **model["hidden"]).relu()
        return functional.binary_cross_entropy_with_logits(affine(hidden, **model["output"]), clicked)

    return training_step(model, torch.optim.Adagrad(flatten(model), lr=rate), batches, loss_of)


def graph_network(params, graph, rate, **batch):
    model, entries = variables(params), constants(graph)
    positions = torch.stack([entries["rows"], entries["cols"]])
    matrix = torch.sparse_coo_tensor(positions, entries["values"], (graph["n"],) * 2).to_sparse_csr()
    # The sparse kernels take 32-bit indices, and would convert others in every call.
    matrix = torch.sparse_csr_tensor(matrix.crow_indices().int(), matrix.col_indices().int(), matrix.values(), matrix.shape)

    class SymmetricProduct(torch.autograd.Function):
        """Autograd would transpose the matrix in every step."""

        @staticmethod
        def forward(_, x):
            return matrix @ x

        backward = forward

    def convolve(x, weight, bias):
        return SymmetricProduct.apply(x @ weight) + bias

    def loss_of(features, chosen, labels):
        logits = convolve(convolve(features, **model[0]).relu(), **model[1])
        return functional.cross_entropy(logits[chosen], labels)

    return training_step(model, torch.optim.Adam(flatten(model), lr=rate, fused=True), [batch], loss_of)


def mean_embeddings(table, offsets, ids):
    table, offsets, ids = constants([table, offsets, ids])
    # Summing and then dividing is faster than mode="mean".
    return lambda: sum_bags(table, offsets, ids).div_(offsets.diff().clamp_(min=1).unsqueeze(1))
