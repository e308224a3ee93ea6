-- Snomed2Vec's encoding: the sum of the known words' vectors, at unit length. Null where no word is known.
create or replace function _sum_of_words(model stored_model, phrase text)
returns vector
language plpgsql stable parallel safe as $$
begin
    return (
        -- As `vector`, because a sum of half floats depends on its order and can overflow.
        select l2_normalize(sum(w.embedding::vector))
        from string_to_table(normalise(phrase), ' ') as typed (word)
        join word_vector w on w.release_id = model.release_id and w.model_id = model.id and w.word = typed.word
    );
end
$$;
