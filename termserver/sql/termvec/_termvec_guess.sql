-- The vector of a word that is unknown or rare: mostly that of the words it may stand for, and in part its
-- own. A word without a stored vector gets the sum of its character n-grams' vectors.
create or replace function _termvec_guess(
    model stored_model, typed text, inout embedding vector, out stands_for text[], out sketches bit(256)[]
)
language plpgsql stable parallel safe as $$
declare
    padded text := '<' || typed || '>';
    repaired vector;
begin
    if embedding is null then
        select _termvec_scaled(l2_normalize(sum(g.embedding::vector)), 0.7) into embedding
        from termvec_ngram g
        where g.release_id = model.release_id and g.model_id = model.id
          and g.ngram = any (array(
              select substr(padded, start, size)
              from generate_series(3, 4) as size, generate_series(1, length(padded) - size + 1) as start));
    end if;
    if length(typed) between 3 and 40 and typed !~ '[0-9]' then
        select sum(_termvec_scaled(v.embedding::vector, 0.7 * r.chance)),
               array_agg(r.word) filter (where r.word <> typed),
               array_agg(binary_quantize(v.embedding))
        into repaired, stands_for, sketches
        from _termvec_repairs(model, typed) r
        join word_vector v on v.release_id = model.release_id and v.model_id = model.id and v.word = r.word;
    end if;
    if stands_for is not null then
        embedding := coalesce(repaired + _termvec_scaled(embedding, 0.3), repaired);
    end if;
end
$$;
