-- The k words of a model's vocabulary that are nearest to one of them.
create or replace function similar_words(
    word text, k integer default 10, model text default null, terminology text default null
)
returns setof _word_row
language plpgsql stable parallel safe rows 10 as $$
declare
    trained stored_model := _model(release_id(terminology), model);
    typed text collate "C" := normalise(_checked_length(similar_words.word));
    point halfvec;
begin
    if trained.name = 'termvec' then
        typed := array_to_string(_termvec_tokens(typed), ' ');
    end if;
    select w.embedding into point
    from word_vector w
    where w.release_id = trained.release_id and w.model_id = trained.id and w.word = typed;
    if not found and typed is not null then
        raise no_data_found using message = format('%L is not in the vocabulary of %s.', typed, trained.name);
    end if;
    return query
    select (row_number() over (order by near.distance, near.word))::integer, near.word,
           round((1 - near.distance)::numeric, 4)::double precision
    from (
        select w.word, w.embedding <=> point as distance
        from word_vector w
        where w.release_id = trained.release_id and w.model_id = trained.id and w.word <> typed
        order by distance, w.word
        limit _checked_k(k)
    ) as near
    where near.distance <> 'NaN';
end
$$;
