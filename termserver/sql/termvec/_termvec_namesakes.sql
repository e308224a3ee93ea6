-- The allowed concepts that have one of the phrase's rarest words in a name.
create or replace function _termvec_namesakes(model stored_model, words _termvec_word_row[], allowed int4multirange)
returns integer[]
language plpgsql stable parallel safe as $$
declare
    most constant integer := 100;
begin
    return array(
        select concept
        from (
            select w.concept_ids, sum(w.concepts) over (order by w.concepts, w.word) as so_far
            from unnest(words) as typed
            join termvec_word w on w.word = any (typed.stands_for || typed.word)
            where w.release_id = model.release_id and w.model_id = model.id
        ) as rarest_first,
        unnest(concept_ids) as concept
        where so_far <= most and (allowed is null or concept <@ allowed));
end
$$;
